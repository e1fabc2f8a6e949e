"""Making a function of a game safe to run millions of times: no loop can go on for ever, and nothing is printed."""

import ast
from typing import cast

from dominolab.sim.native.faults import CodeFault

ONLY_IN_PYTHON = ("print", "breakpoint")
LONGEST_LOOP = 1_000_000
ENDLESS_LOOP = "this loop does not end: it has gone round a million times"
COUNT_ROUND = "count_round()"  # the name by which a loop calls `count_round`. No user's name has brackets


def count_round(rounds: int) -> int:
    if rounds == LONGEST_LOOP:
        raise CodeFault(ENDLESS_LOOP)
    return rounds + 1


class LoopLimiter(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        match node.value:
            case ast.Call(ast.Name(name)) if name in ONLY_IN_PYTHON:
                return ast.copy_location(ast.Pass(), node)
        return node

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        self.generic_visit(node)
        counter = f"rounds_of_line_{node.lineno}"

        def counting(value: ast.expr) -> ast.stmt:
            statement = ast.copy_location(ast.Assign([ast.Name(counter, ast.Store())], value), node)
            return cast(ast.stmt, ast.fix_missing_locations(statement))

        node.body.insert(0, counting(ast.Call(ast.Name(COUNT_ROUND, ast.Load()), [ast.Name(counter, ast.Load())], [])))
        return [counting(ast.Constant(0)), node]
