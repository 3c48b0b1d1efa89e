"""Removes what is there only for readers and type checkers: annotations, docstrings, `TYPE_CHECKING`."""

import ast
from typing import Any, TypeGuard

from fishbuzz.build.shrink.modules import defined_by, nodes_in

_FLAG = "TYPE_CHECKING"


def remove(tree: ast.Module) -> None:
    _Remover().visit(tree)
    if not any(_is_the_flag(node) and isinstance(node.ctx, ast.Load) for node in nodes_in([tree])):
        tree.body = [node for node in tree.body if defined_by(node) != _FLAG]


def _is_the_flag(node: ast.AST) -> TypeGuard[ast.Name]:
    return isinstance(node, ast.Name) and node.id == _FLAG


class _Remover(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        return node if isinstance(node, ast.expr) else super().visit(node)  # an expression holds none

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return node.orelse if _is_the_flag(node.test) else node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.copy_location(ast.Assign([node.target], node.value), node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node
