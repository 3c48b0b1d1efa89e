"""Takes out of the table and the referees what a board never runs, and marks what it seldom does.

The shrinker keeps every method whose name is mentioned anywhere: in any game, or in another that is as dead.
The laptop runs the same source, so the marks can't be made there.
"""

import ast
from collections.abc import Collection

from fishbuzz.build.shrink.modules import Modules, defined_by, imported, names_in, nodes_in
from fishbuzz.errors import FishbuzzError

TABLE_PACKAGE = "shared_rules.table."
# A board makes one of each of these, as it starts. It needs these methods, and `__init__`, only then.
_MADE_AT_BOOT = {
    "Alarms": "",
    "BoardTable": "",
    "Catalogue": "",
    "Gathering": "",
    "RadioLine": "",
    "Reception": "",
    "Scout": "",
    "SeatingPlan": "add_table _touch_all_tables",
    "Signer": "",
    "StoredTable": "_restore",
    "Switchboard": "",
    "Table": "restore",
    "TableServer": "_reception",
}
# These stay in flash, and each call reads a file. Of a game's moves, only the last calls one: `_finish`.
_SELDOM = {
    "Gathering": "_see_off next_colour seat unseat",
    "RadioLine": "flush",
    "Reception": "_open_menu cut_off outdated",
    "Record": "is_whole",
    "Seats": "add next_colour rearrange remove",
    "SeatingPlan": "_new_id unseat",
    "Session": "__init__",
    "StoredTable": "_clear_if_abandoned",
    "Switchboard": "send_away",
    "Table": "_count_down _deal _finish _regroup dongle_is_back pause start stop",
}
# Of a game's referee.
_FOR_PAGES = {"public", "replay"}
_ONLOOKER = "BaseOnlooker"
# On a board they are `object`.
_EMPTY_BASES = {"Protocol", "StrEnum"}


def trim(modules: Modules, games: Collection[Collection[str]], entry: str) -> None:
    """`games` are each one's modules. Only the module `entry` is called from outside."""
    for tree in modules.values():
        tree.body = [node for node in tree.body if defined_by(node) != "__all__"]
        for kind in _classes([tree]):
            kind.bases = [base for base in kind.bases if ast.unparse(base) not in _EMPTY_BASES]
    table = modules.keys() - set().union(*games)
    _check_marks([modules[name] for name in table])
    _drop_unreached(modules, table, entry)
    for name in table:
        _mark_boot_code(modules[name])
        _mark_seldom(modules[name])
    for name in modules:
        if name.startswith(TABLE_PACKAGE):
            _AttributesByAnyName().visit(modules[name])
    for members in games:
        _trim_game([modules[name] for name in members if not name.startswith(TABLE_PACKAGE)])


class _AttributesByAnyName(ast.NodeTransformer):
    """The shrinker refuses `__dict__`. But what `BaseReferee` saves by it, only the same build reads back."""

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if node.attr != "__dict__":
            return self.generic_visit(node)
        call = ast.Call(ast.Name("getattr", ast.Load()), [node.value, ast.Constant(node.attr)], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))


def _check_marks(trees: list[ast.Module]) -> None:
    """A rename would otherwise drop a mark in silence, and cost a board its heap."""
    defined = {kind.name: set(map(defined_by, kind.body)) for kind in _classes(trees)}
    for kind, methods in (*_MADE_AT_BOOT.items(), *_SELDOM.items()):
        lacking = [f"{kind}.{name}" for name in methods.split() if name not in defined.get(kind, ())]
        if lacking or kind not in defined:
            raise FishbuzzError(
                f"The table has no {', '.join(lacking) or kind}.\nRename it, or remove it, in {__file__} too."
            )


def _drop_unreached(modules: Modules, table: set[str], entry: str) -> None:
    """Drops each of the table's methods that no code which can run names, as an attribute or in a string.

    A referee is given only plain values, so a game can reach no more than what it imports.
    """
    open_to_games = [*(modules.keys() - table), entry]
    for name in open_to_games:  # which grows
        if name != entry:
            open_to_games += sorted((_imports(modules[name]) & table) - set(open_to_games))
    closed = _classes([modules[name] for name in table - set(open_to_games)])
    methods = [node for kind in closed for node in kind.body if isinstance(node, ast.FunctionDef)]
    unreached = {method for method in methods if not method.name.startswith("__")}
    named = _named_by([modules[name] for name in table], unreached)
    while reached := {method for method in unreached if method.name in named}:
        unreached -= reached
        named |= _named_by(list(reached), unreached)
    for kind in closed:
        kind.body = [node for node in kind.body if node not in unreached] or [
            ast.Pass(lineno=kind.lineno + 1)
        ]


def _imports(tree: ast.Module) -> set[str]:
    plain = (alias.name for node in nodes_in([tree]) if isinstance(node, ast.Import) for alias in node.names)
    return {
        *plain,
        *(each for module, name in imported(tree).values() for each in (module, f"{module}.{name}")),
    }


def _named_by(trees: list[ast.AST], but: Collection[ast.AST]) -> set[str]:
    nodes = set(nodes_in(trees)) - set(nodes_in(but))
    texts = (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    return {*texts, *(node.attr for node in nodes if isinstance(node, ast.Attribute))}


def _mark_boot_code(tree: ast.Module) -> None:
    for kind in _classes([tree]):
        if kind.name in _MADE_AT_BOOT:
            helpers = _MADE_AT_BOOT[kind.name].split()
            mark = f"from fishbuzz_device.loading import made_at_boot as at_boot_{kind.name}\n"
            mark += f"at_boot_{kind.name}({str(helpers)[1:-1]})({kind.name})"
            tree.body += ast.parse("\n" * (tree.body[-1].end_lineno or 0) + mark).body


def _mark_seldom(tree: ast.Module) -> None:
    for kind in _classes([tree]):
        for node in kind.body:
            if isinstance(node, ast.FunctionDef) and node.name in _SELDOM.get(kind.name, "").split():
                node.decorator_list.append(ast.copy_location(ast.Name("seldom", ast.Load()), node))
    if "seldom" in names_in(tree) and "seldom" not in imported(tree):
        tree.body[:0] = ast.parse("from fishbuzz_device.loading import seldom").body


def _trim_game(trees: list[ast.Module]) -> None:
    """A game whose play does use what is meant for pages keeps all of it."""
    onlookers = [kind for kind in _classes(trees) if _ONLOOKER in map(ast.unparse, kind.bases)]
    nodes = nodes_in(trees)
    for_pages = [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name in _FOR_PAGES]
    unplayed = set(nodes_in([*onlookers, *for_pages]))
    played = [node for node in nodes if node not in unplayed]
    asked_for = {node.attr for node in played if isinstance(node, ast.Attribute)}
    if asked_for & _FOR_PAGES or not all(_is_only_drained(kind.name, played) for kind in onlookers):
        return
    for kind in _classes(trees):
        kept = [node for node in kind.body if node not in for_pages]
        kind.body = kept or [ast.Pass(lineno=kind.lineno + 1)]
    for kind in onlookers:
        kind.body = ast.parse("\n" * kind.lineno + "def watch(self, event): pass").body


def _is_only_drained(onlooker: str, played: list[ast.AST]) -> bool:
    """Whether play only keeps one in an attribute and calls its `drain`, and so learns nothing from it."""
    harmless: set[ast.AST] = set()
    holders = set()
    for node in played:
        match node:
            case ast.Assign([ast.Attribute() as holder], ast.Call(ast.Name(name) as made, [], [])) if (
                name == onlooker
            ):
                harmless |= {holder, made}
                holders.add(holder.attr)
            case ast.Attribute(ast.Attribute() as holder, "drain"):
                harmless.add(holder)
            case ast.alias(name, renamed) if name == onlooker and renamed not in (None, name):
                return False
    names = {
        getattr(node, "attr", None) or getattr(node, "id", None) for node in played if node not in harmless
    }
    return names.isdisjoint({onlooker, *holders})


def _classes(trees: list[ast.Module]) -> list[ast.ClassDef]:
    return [node for node in nodes_in(trees) if isinstance(node, ast.ClassDef)]
