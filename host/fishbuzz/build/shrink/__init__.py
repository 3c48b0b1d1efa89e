"""Rewrites the firmware on its way to a board, so that readable source costs less of the board's heap.

MicroPython keeps every name that it meets for good, several hundred bytes for each module, and a slot for
each global. What is rewritten behaves the same. Code that the passes can't follow is refused, with its line.
"""

import ast
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from fishbuzz.build.shrink import (
    attributes,
    boot_code,
    constants,
    copying,
    foreign,
    imports,
    joining,
    load_order,
    moving,
    paging,
    reflection,
    symbols,
    typing_aids,
    unused,
)
from fishbuzz.build.shrink.modules import Modules, defined_by, nodes_in, strings_in
from fishbuzz.build.shrink.writing import FORGET_PATH, Starts, Writer


@dataclass(frozen=True)
class Surface:
    """How the code is reached other than by its own `import` statements."""

    exports: Mapping[str, Collection[str]]  # by module; a class comes with its public methods and attributes
    attributes: Collection[str] = ()  # any others
    plugins: Collection[str] = ()  # modules that are loaded by a name that is worked out at run time
    add_ons: Collection[Collection[str]] = ()  # groups of modules that may keep their names, if they need to
    guests: Collection[str] = ()  # modules that run so seldom that they may load more than they need
    home: str = ""  # goes before every file's name, to keep this program's apart from another's


@dataclass(frozen=True)
class Shrunk:
    texts: dict[str, str]  # by dotted name
    starts: dict[str, Starts]


def shrink(modules: Modules, surface: Surface, libraries: Modules, all_in: str = "") -> Shrunk:
    """Changes the trees. The `libraries` stay as they are. `all_in` names one file for everything."""
    for tree in modules.values():
        typing_aids.remove(tree)
    imports.simplify(modules)
    for_effect = load_order.imported_for_effect(modules)
    constants.inline(modules)
    verbatim = reflection.modules_that_keep_names(modules, surface.add_ons)
    acting: set[str] = set()
    for members in surface.add_ons:
        if found := load_order.acting(modules, members, for_effect):
            acting |= found
            verbatim.update(members)
    in_place = load_order.imports_in_place(modules, verbatim, acting)
    program = symbols.qualify(modules, surface.plugins, verbatim, in_place)
    exports = {
        module: {name: program.resolve(module, name) for name in names}
        for module, names in surface.exports.items()
    }
    exported = {symbol for names in exports.values() for symbol in names.values()}
    entries = exported | {f"{plugin}:" for plugin in surface.plugins}
    unused.remove_modules(program, entries)  # first, so that what they import makes no name foreign
    fixed = {*surface.attributes, *_public_attributes(modules, exported)}
    fixed |= foreign.attributes(modules, libraries, verbatim)
    fixed |= reflection.attributes([modules[name] for name in verbatim & modules.keys()])
    unused.remove(program, entries, fixed)
    at_boot = boot_code.find(modules)
    seldom = paging.find(program, fixed | exported)
    attributes.shorten(program, fixed)
    program.kept |= _exceptions(modules)

    if not all_in:
        moving.move(program, joining.files(program, surface.plugins, guests=surface.guests), exported)
        unused.remove_modules(program, entries)  # those that are left with nothing in use
    joined = joining.files(program, surface.plugins, all_in, surface.guests)
    files = {surface.home + file: members for file, members in joined.items()}
    if not all_in:
        # What is in a plugin's package leaves with it, and a module that is a value can be unloaded.
        passing = [surface.home + file for file in joined if "." in file or program.opened & {*joined[file]}]
        passing += paging.split_off(program, seldom, files, surface.home.rstrip(".") + joining.JOINED_MARK)
        copying.hand_out(program, files, passing, exported)
    writer = Writer(program, files, _keywords([*modules.values(), *libraries.values()]), at_boot)
    written = {file: writer.text(file) for file in files}
    texts = {file: text for file, (text, _) in written.items()}
    for module, names in exports.items():
        aliases = "".join(writer.import_of(symbol, name) + "\n" for name, symbol in names.items())
        texts[module] = texts.get(module, FORGET_PATH + "\n") + aliases
    return Shrunk(texts, {file: starts for file, (_, starts) in written.items()})


def _public_attributes(modules: Modules, classes: Collection[str]) -> set[str]:
    names: set[str] = set()
    for node in nodes_in(modules.values()):
        if isinstance(node, ast.ClassDef) and node.name in classes:
            attributes = (part for part in nodes_in([node]) if isinstance(part, ast.Attribute))
            names |= {part.attr for part in attributes if isinstance(part.ctx, ast.Store)}
            names.update(filter(None, map(defined_by, node.body)))
    return {name for name in names if not name.startswith("_")}


def _exceptions(modules: Modules) -> set[str]:
    """A crash screen shows their names."""
    classes = (node.name for node in nodes_in(modules.values()) if isinstance(node, ast.ClassDef))
    return {name for name in classes if name.endswith(("Error", "Exception"))}


def _keywords(trees: list[ast.Module]) -> set[str]:
    keywords = {node.arg for node in nodes_in(trees) if isinstance(node, ast.keyword)}
    # `**options` can name whatever the code has as a string.
    return set(filter(None, keywords)) | (strings_in(trees) if None in keywords else set())
