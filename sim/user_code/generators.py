"""Rewriting the generator expressions in a user's function, since Numba cannot compile them.

`sum`, `any` and `all` of one become a helper function with a plain loop, which makes no list. Any other becomes a list
comprehension, and so does the inside of a set comprehension. A list behaves as the generator would only if it is used
up at once, so a generator that is kept for later is refused. Every part keeps its line in the user's file.
"""

import ast
import copy
import dis
from collections.abc import Mapping
from functools import lru_cache
from types import CodeType
from typing import cast

from dominolab.sim.errors import StrategyError
from dominolab.sim.user_code.bytecode import codes_in, meaning_of

SUM_STEP = "folded_add"  # the name by which the loop of a `sum` calls `functions.add_to_sum`
MAKE_SET = "folded_set"  # the name for `set`, which the user may have given to something else

# What comes before the loops, inside them, and after them. ITEM stands for the expression.
_FOLDS: dict[object, tuple[str, str, str]] = {
    sum: (
        "folded_total = folded_lost = 0",
        f"folded_total, folded_lost = {SUM_STEP}(folded_total, folded_lost, ITEM)",
        "return folded_total + folded_lost",
    ),
    any: ("pass", "if ITEM: return True", "return False"),
    all: ("pass", "if not ITEM: return False", "return True"),
}


def needs_rewriting(code: CodeType) -> bool:
    """Whether `code` has a generator expression, or builds a set."""
    codes = codes_in(code)
    builds_set = any(each.opname == "BUILD_SET" for inner in codes for each in dis.get_instructions(inner))
    return builds_set or any(inner.co_name == "<genexpr>" for inner in codes)


def without_generators(
    code: CodeType, written: ast.FunctionDef | None, built_in: Mapping[str, object]
) -> tuple[CodeType, list[CodeType]]:
    """Equal code that Numba can compile, and the helpers that it calls. Without its `def`, `written`, the same code.

    `built_in` has the library functions that the code uses, by the names that it uses for them.
    """
    if written is None:
        return code, []
    variables = {name for each in codes_in(code) for name in (*each.co_varnames, *each.co_cellvars, *each.co_freevars)}
    built_in = {name: function for name, function in built_in.items() if name not in variables}
    _refuse_kept_generators(written, built_in, code.co_filename)
    rewriter = _Rewriter(variables, built_in)
    rewriter.visit(written)
    helpers = _compiled(rewriter.helpers, code.co_filename).co_consts

    # An outer function declares the variables that this one closes over.
    outer = cast(ast.FunctionDef, ast.parse(f"def outer({', '.join(code.co_freevars)}): pass").body[0])
    outer.body = [written]
    rewritten = _same_function(_compiled([outer], code.co_filename), code)
    assert rewritten
    return rewritten, [each for each in helpers if isinstance(each, CodeType)]


def _refuse_kept_generators(function: ast.FunctionDef, built_in: Mapping[str, object], path: str) -> None:
    used_at_once: list[ast.expr] = []
    for node in ast.walk(function):  # a node comes before those inside it
        match node:
            case ast.Call(ast.Name(name), arguments) if name in built_in:
                used_at_once += arguments
            case (
                ast.Call(ast.Attribute(attr="extend" | "update" | "join"), arguments)
                | ast.Compare(comparators=arguments)
            ):
                used_at_once += arguments
            case ast.comprehension(iter=items) | ast.Assign([ast.Tuple()], items):
                used_at_once.append(items)
            case ast.GeneratorExp() if node not in used_at_once or _assigns(node):
                cause = (
                    "put [square brackets] round this generator, since compiled code works out all its items at once"
                )
                raise StrategyError(f"{path}, line {node.lineno}: {cause}.")


def _assigns(expression: ast.expr) -> bool:
    """Whether `expression` has a `:=`, which sets a variable of the function around it."""
    return any(isinstance(node, ast.NamedExpr) for node in ast.walk(expression))


def _compiled(statements: list[ast.stmt], path: str) -> CodeType:
    return compile(ast.fix_missing_locations(ast.Module(statements, [])), path, "exec")


def _same_function(module: CodeType, code: CodeType) -> CodeType | None:
    place = code.co_name, code.co_firstlineno
    return next((each for each in codes_in(module)[1:] if (each.co_name, each.co_firstlineno) == place), None)


def definition_in(text: str, code: CodeType) -> ast.FunctionDef | None:
    """The `def` of `code` in the source `text`. None if the text is lost, or was edited after it ran."""
    try:
        tree, module = _parsed(text, code.co_filename)
    except (SyntaxError, ValueError):
        return None
    found = _same_function(module, code)
    if found is None or meaning_of(found) != meaning_of(code):
        return None
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            if first_line == code.co_firstlineno:
                return copy.deepcopy(node)
    return None


@lru_cache(8)
def _parsed(text: str, path: str) -> tuple[ast.Module, CodeType]:
    tree = ast.parse(text)
    return tree, compile(tree, path, "exec")


class _Rewriter(ast.NodeTransformer):
    def __init__(self, variables: set[str], built_in: Mapping[str, object]) -> None:
        self.variables = variables
        self.built_in = built_in
        self.helpers: list[ast.stmt] = []

    def visit_GeneratorExp(self, node: ast.GeneratorExp | ast.SetComp) -> ast.expr:
        self.generic_visit(node)
        return ast.copy_location(ast.ListComp(node.elt, node.generators), node)

    def visit_SetComp(self, node: ast.SetComp) -> ast.expr:
        call = ast.Call(ast.Name(MAKE_SET, ast.Load()), [self.visit_GeneratorExp(node)], [])
        return ast.copy_location(call, node)

    def visit_Set(self, node: ast.Set) -> ast.expr:
        """Numba gives a lone text a type of its own, which it lets a list hold but not a set."""
        self.generic_visit(node)
        if len(node.elts) > 1 or isinstance(node.elts[0], ast.Starred):
            return node
        return ast.copy_location(ast.Call(ast.Name(MAKE_SET, ast.Load()), [ast.List(node.elts, ast.Load())], []), node)

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        match node:
            case ast.Compare(left, [ast.In() | ast.NotIn()], [ast.Set([ast.Constant()])]):
                node.left = self.visit(left)  # Python builds no set here, but keeps a constant, which is faster
                return node
        return cast(ast.expr, self.generic_visit(node))

    def visit_Call(self, node: ast.Call) -> ast.expr:
        is_lazy = any(isinstance(each, ast.GeneratorExp) for each in node.args)
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name(name), [ast.ListComp() as items], []) if not _assigns(items):
                fold = self.built_in.get(name)
                if fold is sum or (fold in _FOLDS and is_lazy):  # `any` and `all` stop early, which a list would not
                    return self._folded(fold, items)
        return node

    def _folded(self, fold: object, items: ast.ListComp) -> ast.expr:
        def placed(text: str, item: ast.expr = items.elt) -> ast.stmt:
            statement = ast.parse(text).body[0]
            for node in ast.walk(statement):
                ast.copy_location(node, items)
            return cast(ast.stmt, _ItemSubstituter(item).visit(statement))

        before, inside, after = map(placed, _FOLDS[fold])
        for loop in reversed(items.generators):
            for condition in reversed(loop.ifs):
                inside = ast.copy_location(ast.If(condition, [inside], []), condition)
            inside = ast.copy_location(ast.For(loop.target, loop.iter, [inside], []), loop.iter)
        call = f"folded_{len(self.helpers)}_{items.lineno}({', '.join(self._variables_in(items))})"
        helper = cast(ast.FunctionDef, placed(f"def {call}: pass"))
        helper.body = [before, inside, after]
        self.helpers.append(helper)
        return cast(ast.Expr, placed(call)).value

    def _variables_in(self, items: ast.ListComp) -> list[str]:
        """The enclosing function's variables that `items` reads. Compiled alone, it loads those as globals."""
        alone = compile(ast.fix_missing_locations(ast.Expression(items)), "", "eval")
        read = (each for code in codes_in(alone) for each in dis.get_instructions(code))
        return sorted({each.argval for each in read if each.opname in ("LOAD_GLOBAL", "LOAD_NAME")} & self.variables)


class _ItemSubstituter(ast.NodeTransformer):
    def __init__(self, item: ast.expr) -> None:
        self.item = item

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.item if node.id == "ITEM" else node
