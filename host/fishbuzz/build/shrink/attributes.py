"""Gives our classes' attributes short names. Two that no object has both of share one."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Collection, Iterator

from fishbuzz.build.shrink import scopes, short_names
from fishbuzz.build.shrink.modules import attributes_in, names_in, nodes_in, strings_in
from fishbuzz.build.shrink.symbols import Program, module_of

_ANY_CLASS = ""  # the owner of an attribute that is set from outside its class


def shorten(program: Program, fixed: Collection[str]) -> None:
    trees = list(program.modules.values())
    in_classes = [m for tree in trees for m in scopes.mentions(tree) if isinstance(m.scope, ast.ClassDef)]
    family = _families(program)
    owners: dict[str, set[str]] = defaultdict(set)
    for mention in in_classes:
        owners[mention.name].add(family[mention.scope])
    for tree in trees:
        for owner, name in _assignments(tree, None):
            owners[name].add(family[owner] if owner else _ANY_CLASS)
    for method in _borrowed(trees):
        for _, name in _assignments(method, None):
            owners[name].add(_ANY_CLASS)
    fixed = {*fixed, *strings_in(trees), *(symbol.partition(":")[2] for symbol in program.kept)}
    ours = [name for name in owners if name not in fixed and not name.startswith("__") and not name.isupper()]
    taken = {*fixed, *attributes_in(trees), *owners}.union(*map(names_in, trees))
    holders: dict[str, set[str]] = defaultdict(set)
    short = {}
    for name in sorted(ours, key=lambda name: (-len(owners[name]), name)):
        for new in short_names.other_than(taken):
            others = holders[new]
            may_share = _ANY_CLASS not in others | owners[name] and not others & owners[name]
            if may_share or not others:
                break
        short[name] = new
        others |= owners[name]
    for mention in in_classes:
        mention.rename(short.get(mention.name, mention.name))
    for node in nodes_in(trees):
        if isinstance(node, ast.Attribute):
            node.attr = short.get(node.attr, node.attr)


def _assignments(node: ast.AST, owner: ast.ClassDef | None) -> Iterator[tuple[ast.ClassDef | None, str]]:
    """Each attribute that is set, with its class if it is set on `self`."""
    if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
        yield owner if ast.unparse(node.value) == "self" else None, node.attr
    for child in ast.iter_child_nodes(node):
        yield from _assignments(child, node if isinstance(node, ast.ClassDef) else owner)


def _borrowed(trees: list[ast.Module]) -> Iterator[ast.FunctionDef]:
    """The methods that are taken from their class, as in `Cod.swim(eel)`, so that `self` may be anything."""
    nodes = nodes_in(trees)
    reads = (node for node in nodes if isinstance(node, ast.Attribute))
    taken = {(node.value.id, node.attr) for node in reads if isinstance(node.value, ast.Name)}
    taken = {(owner, name) for owner, name in taken if name != "__init__"}  # which only a subclass calls
    for owner in (node for node in nodes if isinstance(node, ast.ClassDef)):
        for node in owner.body:
            if (
                isinstance(node, ast.FunctionDef)
                and not node.decorator_list
                and (owner.name, node.name) in taken
            ):
                yield node


def _families(program: Program) -> dict[ast.AST, str]:
    """For each class, a name that it shares with all that it is related to by inheritance."""
    classes = [node for node in nodes_in(program.modules.values()) if isinstance(node, ast.ClassDef)]
    family = {node.name: node.name for node in classes}
    verbatim = set(nodes_in(tree for name, tree in program.modules.items() if name in program.verbatim))
    unsure = []  # a class for each base that is worked out at run time, and so might be any
    for node in classes:
        for base in map(ast.unparse, node.bases):
            if base not in family and ":" in base and module_of(base) not in program.modules:
                continue  # a library's
            if base not in family and (hasattr(builtins, base) or node in verbatim):
                continue
            if base not in family or (":" not in base and node not in verbatim):
                unsure.append(node.name)
                continue
            merged = family[node.name]
            family = {name: family[base] if old == merged else old for name, old in family.items()}
    open_ended = [family[name] for name in unsure]
    if len(set(open_ended)) < len(open_ended):  # two such bases may join any two families
        return dict.fromkeys(classes, _ANY_CLASS)
    return {node: _ANY_CLASS if family[node.name] in open_ended else family[node.name] for node in classes}
