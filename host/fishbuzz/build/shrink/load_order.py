"""Finds an add-on's modules for which it matters whether and when they are loaded.

One that enters its functions in another's table is such a module. The passes load any other only if something
of it is used, and in an order of their own.
"""

import ast
from collections.abc import Collection

from fishbuzz.build.shrink.modules import Modules, imported, names_in, nodes_in

_Import = ast.Import | ast.ImportFrom


def imported_for_effect(modules: Modules) -> set[str]:
    """Those that are imported whole and then never named. Ask before constants lose their names."""
    found = set()
    for tree in modules.values():
        unused = imported(tree).keys() - names_in(tree)
        found |= {".".join(origin) for name, origin in imported(tree).items() if name in unused}
    return found & modules.keys()


def acting(modules: Modules, members: Collection[str], for_effect: Collection[str]) -> set[str]:
    """The members that may change another as they load, and those that import one."""
    found = {name for name in members if name in for_effect or _acts(modules[name], members)}
    needs = {name: set().union(*(_loaded_by(node) for node in modules[name].body)) for name in members}
    while more := {name for name in members if needs[name] & found} - found:
        found |= more
    return found


def imports_in_place(modules: Modules, verbatim: Collection[str], acts: Collection[str]) -> set[ast.stmt]:
    """Those between `verbatim` modules, but for any that would load one for nothing."""
    found: set[ast.stmt] = set()
    for tree in (modules[name] for name in verbatim):
        used = names_in(tree)
        for node in tree.body:
            if isinstance(node, _Import) and (loaded := _loaded_by(node).intersection(verbatim)):
                bound = {alias.asname or alias.name for alias in node.names}
                if used & {"globals", *bound} or loaded.intersection(acts):
                    found.add(node)
    return found


def _loaded_by(statement: ast.stmt) -> set[str]:
    """All that might be the names of modules that it imports as its own module loads."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return set()
    origins = imported(ast.Module([statement], [])).values()
    return {name for module, member in origins for name in (module, f"{module}.{member}")}


def _acts(tree: ast.Module, members: Collection[str]) -> bool:
    imports = imported(tree)
    theirs = {name for name, origin in imports.items() if origin[0] in members or ".".join(origin) in members}
    # Such as `property` and `dataclass`.
    harmless = {"classmethod", "property", "staticmethod", *(imports.keys() - theirs)}
    return bool(theirs & names_in(tree)) and any(_is_action(node, harmless) for node in tree.body)


def _is_action(node: ast.AST, harmless_decorators: set[str]) -> bool:
    """Whether it does more than to give something a name."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        called = (each.func if isinstance(each, ast.Call) else each for each in node.decorator_list)
        decorators = {ast.unparse(each) for each in called} - harmless_decorators
        if any(not name.endswith(".setter") for name in decorators):
            return True
        if not isinstance(node, ast.ClassDef):
            return False
    if isinstance(node, ast.Assign):
        return any(isinstance(each, ast.Attribute | ast.Subscript) for each in nodes_in(node.targets))
    inner = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.stmt | ast.ExceptHandler))
    is_simple = isinstance(node, ast.Expr | ast.AugAssign | ast.Delete)
    return is_simple or any(_is_action(each, harmless_decorators) for each in inner)
