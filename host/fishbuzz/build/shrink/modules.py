"""What the passes ask of the modules' syntax trees."""

import ast
from collections.abc import Iterable

from fishbuzz.errors import FishbuzzError

Modules = dict[str, ast.Module]  # by dotted name

MOVED_MARK = "+"  # follows the name of the source, in that of a module that `moving` makes
_LEAVES = {ast.Name, ast.Constant, ast.Global, ast.Nonlocal, ast.MatchSingleton}
_NOT_CHILDREN = {"arg", "asname", "attr", "conversion", "ctx", "is_async", "kwd_attrs", "level", "module"}
_NOT_CHILDREN |= {"id", "name", "op", "ops", "rest", "simple", "type_comment"}


class _ChildFields(dict[type[ast.AST], list[str]]):
    def __missing__(self, kind: type[ast.AST]) -> list[str]:
        self[kind] = [field for field in kind._fields if field not in _NOT_CHILDREN and kind not in _LEAVES]
        return self[kind]


_CHILD_FIELDS = _ChildFields()


class ShrinkError(FishbuzzError):
    """The code does something whose meaning might not survive."""

    def __init__(self, module: str, node: ast.AST, problem: str) -> None:
        self.module, self.line, self.problem = module, getattr(node, "lineno", 1), problem
        super().__init__(f"Can't shrink {module}, line {self.line}: {problem}.")


def imported(tree: ast.Module) -> dict[str, tuple[str, str]]:
    """For each name that a `from` import binds, anywhere in the module: the module, and its name there."""
    return {
        alias.asname or alias.name: (node.module or "", alias.name)
        for node in nodes_in([tree])
        if isinstance(node, ast.ImportFrom) and not node.level
        for alias in node.names
    }


def names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in nodes_in([tree]) if isinstance(node, ast.Name)}


def values_in(tree: ast.AST) -> set[str]:
    """The names that are used other than before a dot."""
    nodes = nodes_in([tree])
    before_a_dot = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    return {node.id for node in nodes if isinstance(node, ast.Name) and node not in before_a_dot}


def nodes_in(trees: Iterable[ast.AST]) -> list[ast.AST]:
    """Outer ones first, but no operators or contexts. `ast.walk` takes several times as long."""
    nodes = list(trees)
    add_children(nodes, nodes)
    return nodes


def add_children(parents: Iterable[ast.AST], nodes: list[ast.AST]) -> None:
    for parent in parents:
        for field in _CHILD_FIELDS[type(parent)]:
            child = getattr(parent, field, None)
            if type(child) is list:
                nodes += filter(None, child)
            elif child:
                nodes.append(child)


def attributes_in(trees: Iterable[ast.AST]) -> set[str]:
    return {node.attr for node in nodes_in(trees) if isinstance(node, ast.Attribute)}


def strings_in(trees: Iterable[ast.AST]) -> set[str]:
    constants = (node.value for node in nodes_in(trees) if isinstance(node, ast.Constant))
    return {value for value in constants if isinstance(value, str)}


def defined_by(node: ast.stmt) -> str | None:
    match node:
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
    return None
