"""Finds the add-ons whose code may reach its own names in ways that the passes can't follow.

Such an add-on keeps its names, and so takes a little more heap. The rest of the program is still shrunk.
"""

import ast
import builtins
import re
from collections.abc import Collection

from fishbuzz.build.shrink import foreign, scopes
from fishbuzz.build.shrink.modules import Modules, attributes_in, names_in, nodes_in, values_in

_LOOKUPS = {"getattr", "setattr", "hasattr", "delattr"}
_REFLECTIVE = {"globals", "dir", "type", "AttributeError", *_LOOKUPS}
_LABELS = {"__dict__", "__name__", "__class__"}
_CATCH_ALLS = {"Exception", "BaseException"}  # which take an AttributeError too
_FIELD_WITH_AN_ATTRIBUTE = re.compile(r"\{\w*\.\w")


def modules_that_keep_names(modules: Modules, add_ons: Collection[Collection[str]]) -> set[str]:
    found: set[str] = set()
    for members in add_ons:
        trees = [modules[name] for name in members]
        nodes = nodes_in(trees)
        followed = {node.func for node in nodes if isinstance(node, ast.Call) and _spells_its_name(node)}
        is_opaque = any(_is_opaque(node, modules) for node in nodes if node not in followed)
        if is_opaque or any(
            _may_read_a_hidden_built_in(tree) or _holds_a_built_in_module(tree) for tree in trees
        ):
            found.update(members)
    return found


def attributes(trees: list[ast.Module]) -> set[str]:
    """All that this code defines or asks for."""
    in_classes = (
        each for tree in trees for each in scopes.mentions(tree) if isinstance(each.scope, ast.ClassDef)
    )
    return attributes_in(trees) | {mention.name for mention in in_classes}


def _spells_its_name(call: ast.Call) -> bool:
    match call:
        case ast.Call(func=ast.Name(id=name), args=[_, ast.Constant(), *_]):
            return name in _LOOKUPS
    return False


def _may_read_a_hidden_built_in(tree: ast.Module) -> bool:
    """As in `max = max(sizes)`. Outside a function, a name is the built-in's until it is bound."""
    mentions = (each for each in scopes.mentions(tree) if isinstance(each.scope, ast.Module | ast.ClassDef))
    uses = {(each.scope, each.name, each.binds) for each in mentions if hasattr(builtins, each.name)}
    return any((scope, name, not binds) in uses for scope, name, binds in uses)


def _holds_a_built_in_module(tree: ast.Module) -> bool:
    """As in `clock = time`. Any attribute might then be that module's."""
    imports = (alias for node in nodes_in([tree]) if isinstance(node, ast.Import) for alias in node.names)
    theirs = {alias.asname or alias.name for alias in imports if alias.name in foreign.MODULES}
    return not theirs.isdisjoint(values_in(tree))


def _is_opaque(node: ast.AST, modules: Modules) -> bool:
    match node:
        case ast.Name(id=name):
            return name in _REFLECTIVE | _LABELS
        case ast.Attribute(attr=name):
            return name in _LABELS
        case ast.keyword(arg=None):  # `**options`, whose keys may come from anywhere
            return True
        case ast.ExceptHandler(type=caught):
            return caught is None or bool(names_in(caught) & _CATCH_ALLS)
        case ast.FunctionDef(name=name, body=body):
            is_hook = name in ("__getattr__", "__setattr__")
            return is_hook or any(isinstance(each, ast.ClassDef) for each in nodes_in(body))
        case ast.ClassDef(bases=bases, body=body):
            is_worked_out = not all(isinstance(base, ast.Name | ast.Attribute) for base in bases)
            return is_worked_out or any(isinstance(each, ast.ClassDef) for each in body)
        case ast.Constant(value=str(text)):
            return bool(_FIELD_WITH_AN_ATTRIBUTE.search(text))
        case ast.Import(names=names):
            return not all(_is_known(alias.name, modules) for alias in names)
        case ast.ImportFrom(module=str(module), names=names):
            if names[0].name == "*":
                return True
            is_ours = all(f"{module}.{alias.name}" in modules for alias in names)
            return not (is_ours or _is_known(module, modules) or module in ("typing", "__future__"))
    return False


def _is_known(module: str, modules: Modules) -> bool:
    return module in modules or module in foreign.MODULES
