"""Writes the files: gives their globals and arguments short names, and each the imports that it needs."""

import ast
from collections.abc import Callable, Collection

from fishbuzz.build.shrink import boot_code, printing, scopes, short_names
from fishbuzz.build.shrink.modules import (
    MOVED_MARK,
    ShrinkError,
    attributes_in,
    names_in,
    nodes_in,
    strings_in,
)
from fishbuzz.build.shrink.symbols import CLASS_LABELS, Late, Program, module_of

# Each module of a file starts on a round line, so that a traceback is easy to read with the line map.
_ROUND_LINES = 100
# A built-in is found only after a search through the globals, which takes long when there are many.
_MANY_GLOBALS = 24
_QUICK_BUILTINS = {"abs", "len", "max", "min"}
# This frees a slot. And a file needs one constant object such as `...`, or else its table of them points at
# whatever was allocated next: the code that ran as it loaded, which then never leaves the heap.
FORGET_PATH = "__file__ = ...; del __file__"

Starts = list[tuple[int, str]]  # the line that comes before each module's first


class Writer:
    def __init__(
        self,
        program: Program,
        files: dict[str, list[str]],
        keywords: Collection[str],
        at_boot: Collection[ast.AST] = (),
    ) -> None:
        """`keywords` are the arguments that some call names. The functions `at_boot` are dropped after it."""
        self._at_boot = at_boot
        self._program = program
        self._files = files
        self._keywords = keywords
        self._file_of = {module: file for file, members in files.items() for module in members}
        self._mentions = {name: scopes.mentions(tree) for name, tree in program.modules.items()}
        trees = list(program.modules.values())
        self._strings = strings_in(trees)
        self._asks_for_paths = "__file__" in self._strings.union(attributes_in(trees), *map(names_in, trees))
        self._names = {file: self._name_globals(members) for file, members in files.items()}

    def text(self, file: str) -> tuple[str, Starts]:
        names = self._names[file]
        lines = [
            self.import_of(symbol, name)
            for symbol, name in names.items()
            if self._file_of.get(module_of(symbol)) != file or symbol.endswith(":")
        ]
        if not self._asks_for_paths:
            lines.insert(0, FORGET_PATH)
        trees = [self._program.modules[module] for module in self._files[file]]
        quick = _QUICK_BUILTINS & set().union(*map(names_in, trees))
        if quick and len(names) >= _MANY_GLOBALS:
            lines.append(f"from builtins import {', '.join(sorted(quick))}")
        lines = ["; ".join(lines)]
        starts = []
        bound = {each.name for module in self._files[file] for each in self._mentions[module] if each.binds}
        for module, tree in zip(self._files[file], trees, strict=True):
            self._rename(module, names)
            _Speller(self._place).visit(tree)
            if boot_code.BUILT_INS.isdisjoint({*bound, *names.values()}):
                boot_code.build_constants(tree, self._at_boot)
            _unlabel_classes(tree)
            lines += [""] * (-len(lines) % _ROUND_LINES)
            starts.append((len(lines), module.partition(MOVED_MARK)[0]))
            lines += printing.on_original_lines(tree).splitlines()
        return "\n".join(lines) + "\n", starts

    def import_of(self, symbol: str, name: str) -> str:
        """The statement that binds `name` to a symbol."""
        file, there = self._place(symbol)
        if not there:
            file, _, there = file.rpartition(".")
        return f"from {file} import {there} as {name}" if file else f"import {there} as {name}"

    def _place(self, symbol: str) -> tuple[str, str]:
        module, name = symbol.split(":")
        if module not in self._file_of:
            return module, name
        file = self._file_of[module]
        return file, name and self._names[file][symbol]

    def _name_globals(self, members: list[str]) -> dict[str, str]:
        found = [mention.name for module in members for mention in self._mentions[module]]
        names: dict[str, str] = {}
        kept = (symbol.partition(":")[2] for symbol in self._program.kept)
        free = short_names.other_than({*found, *kept, *self._strings})
        for symbol in dict.fromkeys(name for name in found if ":" in name):
            module, name = symbol.split(":")
            if symbol not in self._program.kept or module not in members:
                name = next(free)
            elif name in names.values() or any(self._confuses(other, symbol) for other in members):
                problem = f"`{name}` means something else in a module that is loaded with it"
                raise ShrinkError(module, self._program.modules[module], problem)
            names[symbol] = name
        return names

    def _confuses(self, module: str, symbol: str) -> bool:
        """Whether a symbol, under its own name, would hide a built-in there, or be hidden by a variable."""
        owner, name = symbol.split(":")
        mentions = self._mentions[module]
        is_used = module != owner and any(mention.name == symbol for mention in mentions)
        return any(each.name == name and (is_used or isinstance(each.scope, ast.Module)) for each in mentions)

    def _rename(self, module: str, names: dict[str, str]) -> None:
        tree, mentions = self._program.modules[module], self._mentions[module]
        for mention in mentions:
            mention.rename(names.get(mention.name, mention.name))
        if module in self._program.verbatim:
            return
        for function in nodes_in([tree]):  # the outer ones first
            if isinstance(function, scopes.FUNCTIONS):
                inside = set(nodes_in([function]))
                met = (mention.name for mention in mentions if mention.node in inside)
                free = short_names.other_than({*met, *self._keywords})
                own = [mention for mention in mentions if mention.scope is function]
                arguments = [mention.name for mention in own if isinstance(mention.node, ast.arg)]
                short = {name: next(free) for name in arguments if name not in {"self", *self._keywords}}
                for mention in own:
                    mention.rename(short.get(mention.name, mention.name))


class _Speller(ast.NodeTransformer):
    """Turns the nodes of our own kinds into Python."""

    def __init__(self, place: Callable[[str], tuple[str, str]]) -> None:
        self._place = place

    def visit_Late(self, node: Late) -> ast.expr:
        file, name = self._place(node.id)
        return ast.parse(f"__import__({file!r}, None, None, True)" + (name and f".{name}"), mode="eval").body

    def visit_Quoted(self, node: boot_code.Quoted) -> ast.expr:
        return ast.Constant(node.attr)


def _unlabel_classes(tree: ast.Module) -> None:
    """Frees the two slots that MicroPython fills in each class. The heading moves up a line to make room."""
    free_line = 1
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.lineno > free_line and not node.decorator_list:
            labels: list[ast.expr] = [ast.Name(name, ast.Del()) for name in CLASS_LABELS]
            node.body.insert(0, ast.Delete(labels, lineno=node.lineno))
            node.lineno -= 1
        free_line = (getattr(node, "end_lineno", None) or node.lineno) + 1
