"""Generator expressions, which are how people count things and which Numba cannot compile.

`sum`, `any` and `all` of one become a helper function with a plain loop, which makes no list. Any other becomes a list
comprehension, and so does the inside of a set comprehension. Every part keeps its line in the user's file.
"""

import ast
import dis
from types import CellType, CodeType, FunctionType
from typing import cast

from dominolab.strategies.custom.code import codes_in

# What comes before the loops, inside them, and after them. ITEM stands for the expression.
_FOLDS = {
    "sum": ("folded_total = 0", "folded_total += ITEM", "return folded_total"),
    "any": ("pass", "if ITEM: return True", "return False"),
    "all": ("pass", "if not ITEM: return False", "return True"),
}


def needs_rewriting(function: FunctionType) -> bool:
    """Python 3.12 runs a set comprehension in line, so look at instructions as well as at inner code."""
    codes = codes_in(function.__code__)
    builds_set = any(each.opname == "SET_ADD" for code in codes for each in dis.get_instructions(code))
    return builds_set or any(code.co_name == "<genexpr>" for code in codes)


def without_generators(function: FunctionType, text: str) -> FunctionType:
    """An equal function that Numba can compile, from the text of its file. Failing that, the same function."""
    code, written = function.__code__, _definition_in(text, function.__code__)
    if written is None:
        return function
    rewriter = _Rewriter({name for each in codes_in(code) for name in (*each.co_varnames, *each.co_cellvars)})
    rewriter.variables |= set(code.co_freevars)
    rewriter.visit(written)
    names = dict(function.__globals__)
    exec(_compiled(rewriter.helpers, code.co_filename), names)

    # An outer function declares the variables that this one closes over.
    outer = cast(ast.FunctionDef, ast.parse(f"def outer({', '.join(code.co_freevars)}): pass").body[0])
    outer.body = [written]
    rewritten = _same_function(_compiled([outer], code.co_filename), code)
    assert rewritten
    cells: dict[str, CellType] = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
    closure = tuple(cells[name] for name in rewritten.co_freevars)
    return FunctionType(rewritten, names, function.__name__, function.__defaults__, closure)


def _compiled(statements: list[ast.stmt], path: str) -> CodeType:
    return compile(ast.fix_missing_locations(ast.Module(statements, [])), path, "exec")


def _same_function(module: CodeType, code: CodeType) -> CodeType | None:
    place = code.co_name, code.co_firstlineno
    return next((each for each in codes_in(module)[1:] if (each.co_name, each.co_firstlineno) == place), None)


def _operands(code: CodeType) -> list[object]:
    """Enough of the code to tell an edit, but not what depends on the statements around the function."""
    instructions = (each for inner in codes_in(code) for each in dis.get_instructions(inner))
    plain = (each.argval for each in instructions if each.opcode not in dis.hasjrel and each.opname != "EXTENDED_ARG")
    return [operand for operand in plain if operand is not None and not isinstance(operand, CodeType)]


def _definition_in(text: str, code: CodeType) -> ast.FunctionDef | None:
    """None if the text is lost, or was edited after the function was defined."""
    try:
        tree = ast.parse(text)
        found = _same_function(compile(tree, code.co_filename, "exec"), code)
    except (SyntaxError, ValueError):
        return None
    if found is None or _operands(found) != _operands(code):
        return None
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            if first_line == code.co_firstlineno:
                return node
    return None


class _Rewriter(ast.NodeTransformer):
    def __init__(self, variables: set[str]) -> None:
        self.variables = variables
        self.helpers: list[ast.stmt] = []

    def visit_GeneratorExp(self, node: ast.GeneratorExp | ast.SetComp) -> ast.expr:
        self.generic_visit(node)
        return ast.copy_location(ast.ListComp(node.elt, node.generators), node)

    def visit_SetComp(self, node: ast.SetComp) -> ast.expr:
        return ast.copy_location(ast.Call(ast.Name("set", ast.Load()), [self.visit_GeneratorExp(node)], []), node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name(name), [ast.ListComp() as items], []) if name in _FOLDS.keys() - self.variables:
                return self._folded(name, items)
        return node

    def _folded(self, fold: str, items: ast.ListComp) -> ast.expr:
        def placed(text: str, item: ast.expr = items.elt) -> ast.stmt:
            statement = ast.parse(text).body[0]
            for node in ast.walk(statement):
                ast.copy_location(node, items)
            return cast(ast.stmt, _Filling(item).visit(statement))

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
        """Those that come from outside. Compiled alone, the expression takes just these for globals."""
        alone = compile(ast.fix_missing_locations(ast.Expression(items)), "", "eval")
        read = (each for code in codes_in(alone) for each in dis.get_instructions(code))
        return sorted({each.argval for each in read if each.opname in ("LOAD_GLOBAL", "LOAD_NAME")} & self.variables)


class _Filling(ast.NodeTransformer):
    def __init__(self, item: ast.expr) -> None:
        self.item = item

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.item if node.id == "ITEM" else node
