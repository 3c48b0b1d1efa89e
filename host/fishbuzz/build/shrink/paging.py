"""Gives each function that is marked `seldom` a file of its own, which is loaded for the length of a call."""

import ast
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from fishbuzz.build.shrink import scopes
from fishbuzz.build.shrink.modules import MOVED_MARK, ShrinkError, nodes_in, strings_in
from fishbuzz.build.shrink.symbols import Late, Program

MARKER = "fishbuzz_device.loading:seldom"
_ENTRY = "run"  # what the function is called in its file
# This takes the marker's place, on as many lines. It is given a file's number, which makes a stub smaller.
_LOADER = """def loader(file, *args):
    file = {prefix!r} + str(file); __import__(file); return sys.modules.pop(file).{entry}(*args)
"""


@dataclass
class Page:
    function: ast.FunctionDef
    calls: list[ast.Call] | None  # None if it may be reached in other ways too, and so must leave a stub


@dataclass
class Marked:
    marker: ast.FunctionDef | None
    pages: list[Page]


def find(program: Program, fixed: Collection[str]) -> Marked:
    """While attributes have their own names. Those in `fixed` may be anyone's, and so may such symbols."""
    trees = program.modules.values()
    nodes = nodes_in(trees)
    calls: dict[str, list[ast.Call]] = defaultdict(list)
    for node in nodes:
        if isinstance(node, ast.Call):
            calls[_name_of(node.func)].append(node)
    mentions = Counter(map(_name_of, nodes))
    definitions = Counter(node.name for node in nodes if isinstance(node, ast.FunctionDef))
    of_modules = (symbol.partition(":")[2] for symbol in program.kept if ":_" not in symbol)  # public ones
    elsewhere = {*fixed, *program.kept, *of_modules, *strings_in(trees)}
    marked = Marked(None, [])
    for module, tree in program.modules.items():
        for function in _functions(tree):
            name = function.name
            if name == MARKER:
                marked.marker = function
            if MARKER in map(_name_of, function.decorator_list):
                is_ours = name not in elsewhere and not name.startswith("__")
                gets_keywords = any(_has_keywords_for(function, call) for call in calls[name])
                _check(module, function, gets_keywords and is_ours and definitions[name] == 1)
                if gets_keywords:
                    # Or a game's method of the same name does. To be safe, it stays in the heap.
                    function.decorator_list = []
                    continue
                direct = [call for call in calls[name] if _is_direct(call)]
                is_only_called = is_ours and mentions[name] == 1 + len(direct)
                marked.pages.append(Page(function, direct if is_only_called else None))
    return marked


def split_off(program: Program, marked: Marked, files: dict[str, list[str]], prefix: str) -> list[str]:
    """Adds the pages to `files`, and returns their names."""
    if not marked.marker:
        return []
    _become_the_loader(marked.marker, prefix)
    places = {
        node: (module, owner)
        for module, tree in program.modules.items()
        for owner in _owners(tree)
        for node in owner.body
    }
    names: list[str] = []
    for page in (page for page in marked.pages if page.function in places):
        function, file = page.function, f"{prefix}{len(names)}"
        module, owner = places[function]
        calls = page.calls
        if calls is None:
            stub = ast.parse(f"def stub(*args): return {_ENTRY}(*args)").body[0]
            assert isinstance(stub, ast.FunctionDef)
            stub.name = function.name
            owner.body.insert(owner.body.index(function), ast.increment_lineno(stub, function.lineno - 1))
            calls = [node for node in nodes_in([stub]) if isinstance(node, ast.Call)]
        for call in calls:
            receiver = [call.func.value] if isinstance(call.func, ast.Attribute) else []
            call.args[:0] = [ast.Constant(len(names)), *receiver]
            call.func = ast.Name(marked.marker.name, ast.Load())
        owner.body.remove(function)
        home = f"{module}{MOVED_MARK}{file}"
        function.name, function.decorator_list = f"{home}:{_ENTRY}", []
        program.modules[home] = ast.Module([function], [])
        program.kept.add(function.name)
        files[file] = [home]
        names.append(file)
    return names


def _owners(tree: ast.Module) -> list[ast.Module | ast.ClassDef]:
    return [tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))]


def _functions(tree: ast.Module) -> list[ast.FunctionDef]:
    return [node for owner in _owners(tree) for node in owner.body if isinstance(node, ast.FunctionDef)]


def _name_of(node: ast.AST) -> str:
    """That it defines, sets or reads."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.name if isinstance(node, (ast.ClassDef, ast.FunctionDef)) else ""


def _is_direct(call: ast.Call) -> bool:
    """Of a global, or of an object's method. A global before the dot might be the class."""
    match call.func:
        case ast.Attribute(value=owner):
            return ":" not in _name_of(owner)
    return ":" in _name_of(call.func) and not isinstance(call.func, Late)


def _has_keywords_for(function: ast.FunctionDef, call: ast.Call) -> bool:
    accepted = {None, *(argument.arg for argument in function.args.args)}
    return bool(call.keywords) and all(keyword.arg in accepted for keyword in call.keywords)


def _check(module: str, function: ast.FunctionDef, gets_keywords: bool) -> None:
    """Each of these would mean something else in another file."""
    arguments = function.args
    is_tied = any(isinstance(node, ast.Global) or _name_of(node) == "super" for node in nodes_in([function]))
    has_defaults = not all(isinstance(each, ast.Constant) for each in arguments.defaults)
    has_keywords = arguments.kwonlyargs or arguments.kwarg or gets_keywords
    if is_tied or has_defaults or has_keywords or len(function.decorator_list) > 1:
        problem = "a `seldom` function can have no `global`, `super`, keywords, other decorator"
        raise ShrinkError(module, function, problem + " or default that isn't a literal")


def _become_the_loader(marker: ast.FunctionDef, prefix: str) -> None:
    tree = ast.increment_lineno(ast.parse(_LOADER.format(prefix=prefix, entry=_ENTRY)), marker.lineno - 1)
    for mention in scopes.mentions(tree):
        if mention.name == "sys":
            mention.rename("sys:")
    [loader] = _functions(tree)
    marker.args, marker.body = loader.args, loader.body
