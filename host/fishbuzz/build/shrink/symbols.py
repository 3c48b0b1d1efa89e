"""Spells every global as its symbol, `module:name` after the module that defines it. Imports then go.

A module itself is `module:`. One that is handled as a value, as by `getattr`, is "open": its public functions
keep their names, and so does any global that the code has as a string or an attribute.
"""

import ast
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from fishbuzz.build.shrink import scopes
from fishbuzz.build.shrink.modules import Modules, ShrinkError, attributes_in, nodes_in, strings_in, values_in

# Code that uses these depends on where it is.
_SELF_AWARE = {"__name__", "__file__", "__path__"}
CLASS_LABELS = ("__module__", "__qualname__")
_UNFOLLOWABLE = {"locals", "vars", "eval", "exec", *CLASS_LABELS}
_NEED_THEIR_NAMES = {"globals", "dir", "__dict__"}


class Late(ast.Name):
    """A symbol whose module is loaded only when this is reached, as by an import inside a function."""


@dataclass
class Program:
    modules: Modules
    pinned: set[str]  # modules that keep their names and their own files
    opened: set[str]
    kept: set[str] = field(default_factory=set)  # symbols that keep their names
    defined: set[str] = field(default_factory=set)
    links: dict[str, str] = field(default_factory=dict)  # what each imported name stands for
    verbatim: set[str] = field(default_factory=set)  # modules whose globals and attributes keep their names

    def resolve(self, module: str, name: str) -> str:
        """The symbol that `from module import name` gives."""
        if f"{module}.{name}" in self.modules:
            return f"{module}.{name}:"
        link = self.links.get(f"{module}:{name}")
        return self.resolve(*link.split(":")) if link else f"{module}:{name}"


def module_of(symbol: str) -> str:
    return symbol.partition(":")[0]


def qualify(
    modules: Modules,
    plugins: Collection[str],
    verbatim: Collection[str] = (),
    in_place: Collection[ast.stmt] = (),
) -> Program:
    """The imports `in_place` are made where they stand, as those inside a function are."""
    program = Program(modules, {*plugins, *verbatim}, set(plugins), verbatim=set(verbatim))
    for module, tree in modules.items():
        _check(module, tree, module in verbatim)
        _spell_globals(program, module, in_place)
    linker = _Linker(program)
    for tree in modules.values():
        linker.find_open_modules(tree)
    for module, tree in modules.items():
        linker.visit(tree)
        _check_symbols(program, module)
    asked_for = strings_in(modules.values()) | attributes_in(modules.values())
    for module in sorted(program.opened):
        _keep_surface(program, module, asked_for)
    # Code that keeps its names may ask a module that it holds for any of that one's.
    held = (name for module in verbatim for name in values_in(modules[module]) if name.endswith(":"))
    whole = {*verbatim, *map(module_of, held)}
    program.kept |= {
        symbol for symbol in program.defined - program.links.keys() if module_of(symbol) in whole
    }
    return program


def _check(module: str, tree: ast.Module, is_verbatim: bool) -> None:
    refused = _UNFOLLOWABLE if is_verbatim else _UNFOLLOWABLE | _NEED_THEIR_NAMES
    for node in nodes_in([tree]):
        match node:
            case ast.ImportFrom(level=level, names=names) if level or (
                names[0].name == "*" and not is_verbatim
            ):
                raise ShrinkError(module, node, "name the whole module, and each thing to import from it")
            case ast.Call(func=ast.Name(id=name)) | ast.Attribute(attr=name) if name in refused:
                if isinstance(node, ast.Call) or name.startswith("__"):  # not a method that is called `eval`
                    raise ShrinkError(module, node, f"`{name}` reaches names that are changed on a board")
            case ast.Name(id="AttributeError") if not is_verbatim:
                problem = "a missing attribute may be mistaken for another on a board. Ask with `hasattr`"
                raise ShrinkError(module, node, problem)


def _check_symbols(program: Program, module: str) -> None:
    for node in nodes_in([program.modules[module]]):
        if isinstance(node, ast.Name) and module_of(node.id) in program.modules and ":" in node.id:
            owner, name = node.id.split(":")
            if name and node.id not in program.defined:
                raise ShrinkError(module, node, f"{owner} has no `{name}`")


def _spell_globals(program: Program, module: str, in_place: Collection[ast.stmt]) -> None:
    tree = program.modules[module]
    mentions = scopes.mentions(tree)
    found = [mention for mention in mentions if mention.scope is tree]
    bindings = Counter(mention.name for mention in found if mention.binds)
    program.defined |= {f"{module}:{name}" for name in bindings}
    for mention in mentions:
        if isinstance(mention.scope, ast.ClassDef) and not mention.binds and mention.name in bindings:
            problem = f"`{mention.name}` is both the class's and the module's. Rename one of them"
            raise ShrinkError(module, mention.node, problem)
    for mention in found:
        if mention.name in _SELF_AWARE:
            program.pinned.add(module)
        if isinstance(mention.node, ast.Global):  # others must go on seeing its changes
            program.opened.add(module)
        if mention.name in bindings:
            mention.rename(f"{module}:{mention.name}")
    for node in list(tree.body):
        if isinstance(node, ast.Import | ast.ImportFrom) and node not in in_place:
            targets = targets_of(node)
            if all(bindings[symbol.partition(":")[2]] == 1 for symbol in targets):
                program.links |= targets
                tree.body.remove(node)


def targets_of(node: ast.Import | ast.ImportFrom) -> dict[str, str]:
    if isinstance(node, ast.Import):
        return {alias.asname or alias.name: f"{alias.name}:" for alias in node.names}
    return {alias.asname or alias.name: f"{node.module}:{alias.name}" for alias in node.names}


class _Linker(ast.NodeTransformer):
    def __init__(self, program: Program) -> None:
        self._program = program

    def find_open_modules(self, tree: ast.Module) -> None:
        reads = (node for node in nodes_in([tree]) if isinstance(node, ast.Attribute))
        only_read_from = {node.value for node in reads if isinstance(node.ctx, ast.Load)}
        for node in nodes_in([tree]):
            if isinstance(node, ast.Name) and node not in only_read_from:
                self._as_value(node.id)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        node.id = self._as_value(node.id)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and isinstance(node.ctx, ast.Load) and ":" in node.value.id:
            module, name = self._program.resolve(*node.value.id.split(":")).split(":")
            if not name and module in self._program.modules and module not in self._program.opened:
                return ast.copy_location(ast.Name(self._as_value(f"{module}:{node.attr}"), ast.Load()), node)
        return self.generic_visit(node)

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> ast.AST:
        targets = {name: self._as_value(symbol) for name, symbol in targets_of(node).items()}
        if not any(module_of(symbol) in self._program.modules for symbol in targets.values()):
            return node
        names: list[ast.expr] = [ast.Name(name, ast.Store()) for name in targets]
        values: list[ast.expr] = [Late(symbol, ast.Load()) for symbol in targets.values()]
        if len(targets) > 1:
            names, values = [ast.Tuple(names, ast.Store())], [ast.Tuple(values, ast.Load())]
        return ast.fix_missing_locations(ast.copy_location(ast.Assign(names, values[0]), node))

    visit_ImportFrom = visit_Import

    def _as_value(self, name: str) -> str:
        if ":" not in name:
            return name
        symbol = self._program.resolve(*name.split(":"))
        if symbol.endswith(":") and module_of(symbol) in self._program.modules:
            self._program.opened.add(module_of(symbol))
        return symbol


def _keep_surface(program: Program, module: str, asked_for: set[str]) -> None:
    tree = program.modules[module]
    for name in sorted(asked_for):
        if f"{module}:{name}" in program.links:
            alias, target = ast.Name(f"{module}:{name}", ast.Store()), program.resolve(module, name)
            tree.body.append(ast.Assign([alias], ast.Name(target, ast.Load()), lineno=1))
    for mention in scopes.mentions(tree):
        name = mention.name.partition(":")[2]
        is_public_function = isinstance(mention.node, ast.FunctionDef) and name[:1].isalpha()
        if mention.binds and name and (name in asked_for or is_public_function):
            program.kept.add(mention.name)
