"""Removes the modules, definitions and methods that nothing on a board refers to, such as the hub's half of
the rules. Only an add-on may import a module just for what it does as it loads: see `load_order`.
"""

import ast
from collections.abc import Collection

from fishbuzz.build.shrink.modules import defined_by, names_in, nodes_in
from fishbuzz.build.shrink.symbols import Program, module_of


def remove(program: Program, entries: Collection[str], fixed: Collection[str]) -> None:
    """`entries` are the symbols that are used from outside, and `fixed` the attributes that may be."""
    modules = program.modules
    while True:
        used = remove_modules(program, entries)
        trees = list(modules.values())
        nodes = nodes_in(trees)
        asked_for = {*fixed, *(node.attr for node in nodes if isinstance(node, ast.Attribute))}
        asked_for |= {str(node.value) for node in nodes if isinstance(node, ast.Constant)}
        removed = [_prune(tree, used | program.kept) for tree in trees]
        for node in nodes:
            if isinstance(node, ast.ClassDef):
                removed.append(_prune(node, asked_for | names_in(node)))
        if not any(removed):
            return


def remove_modules(program: Program, entries: Collection[str]) -> set[str]:
    """Returns the symbols that the remaining ones use."""
    modules = program.modules
    used = set(entries)
    reached = sorted({module_of(symbol) for symbol in entries} & modules.keys())
    for module in reached:  # which grows
        nodes = (node for node in nodes_in([modules[module]]) if isinstance(node, ast.Name))
        loaded = {node.id for node in nodes if ":" in node.id and not isinstance(node.ctx, ast.Store)}
        used |= loaded
        reached += sorted(({module_of(symbol) for symbol in loaded} & modules.keys()) - set(reached))
    for module in modules.keys() - set(reached):
        del modules[module]
    return used


def _prune(owner: ast.Module | ast.ClassDef, wanted: set[str]) -> bool:
    before = len(owner.body)
    owner.body = [node for node in owner.body if _is_needed(node, wanted)]
    return len(owner.body) < before


def _is_needed(node: ast.stmt, wanted: set[str]) -> bool:
    name = defined_by(node)
    if name is None or name in wanted or name.startswith("__"):
        return True
    # A decorator or a call might do something else as well.
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return any(ast.unparse(each) not in ("property", "staticmethod") for each in node.decorator_list)
    return any(isinstance(part, ast.Call) for part in nodes_in([node]))
