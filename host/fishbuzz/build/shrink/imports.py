"""Puts imports in the form that the other passes follow: absolute, by name, and with no `import a.b`."""

import ast

from fishbuzz.build.shrink import scopes
from fishbuzz.build.shrink.modules import Modules, defined_by, names_in, nodes_in, strings_in


def make_absolute(tree: ast.Module, package: str) -> None:
    for node in nodes_in([tree]):
        if isinstance(node, ast.ImportFrom) and node.level:
            above = package.split(".")[: package.count(".") + 2 - node.level]
            node.module = ".".join(filter(None, [*above, node.module]))
            node.level = 0


def simplify(modules: Modules) -> None:
    for tree in modules.values():
        if any(_is_star(node) or _dotted_names(node) for node in nodes_in([tree])):
            _Simplifier(modules, tree).visit(tree)


def _is_star(node: ast.AST) -> bool:
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"


def _dotted_names(node: ast.AST) -> list[str]:
    return [alias.name for alias in node.names if "." in alias.name] if isinstance(node, ast.Import) else []


def _offered(modules: Modules, module: str, passed: tuple[str, ...] = ()) -> set[str]:
    """What `from module import *` binds."""
    if module not in modules or module in passed:
        return set()
    tree = modules[module]
    if listed := [node for node in tree.body if defined_by(node) == "__all__"]:
        return strings_in(listed)
    names = {mention.name for mention in scopes.mentions(tree) if mention.binds and mention.scope is tree}
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and _is_star(node):
            names |= _offered(modules, node.module or "", (*passed, module))
    return {name for name in names if not name.startswith("_")}


class _Simplifier(ast.NodeTransformer):
    def __init__(self, modules: Modules, tree: ast.Module) -> None:
        self._modules = modules
        self._own = {each.name for each in scopes.mentions(tree) if each.binds and each.scope is tree}
        self._used = names_in(tree)
        imports = (node for node in nodes_in([tree]) if isinstance(node, ast.Import))
        bare = {
            alias.name for node in imports for alias in node.names if "." in alias.name and not alias.asname
        }
        self._stand_ins = {name: "_" + name.replace(".", "__") for name in bare}

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        if _is_star(node) and node.module in self._modules:
            # A name that the module defines too matters only if it is read before that.
            names = _offered(self._modules, node.module)
            node.names = [ast.alias(name) for name in sorted(names - (self._own - self._used))]
        return node if node.names else None

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        statements: list[ast.stmt] = []
        for alias in node.names:
            package, _, last = alias.name.rpartition(".")
            if package:
                name = alias.asname or self._stand_ins[alias.name]
                statements.append(ast.ImportFrom(package, [ast.alias(last, name)], 0))
            else:
                statements.append(ast.Import([alias]))
        return [ast.copy_location(statement, node) for statement in statements]

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if name := self._stand_ins.get(ast.unparse(node)):
            return ast.copy_location(ast.Name(name, node.ctx), node)
        return self.generic_visit(node)
