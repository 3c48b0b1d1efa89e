"""Which source files go to a board: the firmware's, and whatever each game's handheld code imports."""

import ast
import importlib.metadata
import importlib.util
from collections.abc import Iterator
from pathlib import Path

from fishbuzz import game_folders, paths
from fishbuzz.build.shrink import foreign, imports, scopes, typing_aids
from fishbuzz.build.shrink.modules import names_in, nodes_in
from fishbuzz.errors import FishbuzzError

Sources = dict[str, Path]  # by module

PACKAGES = ("shared_rules", "fishbuzz_device")
GAME_ENTRIES = ("play", "screens")  # the modules of a game that a handheld loads
ADAFRUIT = {
    "neopixel": "adafruit-circuitpython-neopixel",
    "adafruit_pixelbuf": "adafruit-circuitpython-pixelbuf",
}
_NEVER_ON_A_BOARD = ("TYPE_CHECKING or sys.implementation.name == 'cpython'", "__name__ == '__main__'")
_ONLY_FOR_CPYTHON = ("shared_rules", "shared_rules.moved")
# The table is a program of its own. Of the referee's role, only these are in the firmware's.
_THE_TABLES = ("shared_rules.table.", "fishbuzz_device.referee.")
_REFEREES_SHELL = tuple(f"fishbuzz_device.referee.{name}" for name in ("duty", "playing", "role"))


class SourceError(FishbuzzError):
    """A file can't go to a board as it is."""

    def __init__(self, file: Path, line: int, cause: str) -> None:
        self.file, self.line, self.cause = file, line, cause.rstrip(".") + "."
        super().__init__(f"Can't build {file}, line {line}: {self.cause}")


def package_folder(package: str) -> Path:
    """Where a package that runs on boards is kept. Finding it doesn't import it."""
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        raise FishbuzzError(f"This installation lacks the package {package}.\nInstall fishbuzz again.")
    return Path(spec.origin).parent


def firmware() -> Sources:
    found = {source.stem: source for source in (paths.FIRMWARE / "lib").glob("[!.]*.py")}
    for package in PACKAGES:
        folder = package_folder(package)
        # A leading dot marks an editor's lock file, or what macOS leaves on a memory stick.
        for source in folder.rglob("[!.]*.py"):
            module = ".".join(source.relative_to(folder.parent).with_suffix("").parts)
            if module in _REFEREES_SHELL or not module.startswith(_THE_TABLES):
                found[module.removesuffix(".__init__")] = source
    for module, distribution in ADAFRUIT.items():
        found[module] = Path(str(importlib.metadata.distribution(distribution).locate_file(f"{module}.py")))
    return {module: found[module] for module in sorted(found) if module not in _ONLY_FOR_CPYTHON}


def of_game(game: str, beside: Sources) -> Sources:
    """What the game in this folder adds to the firmware's sources."""
    package, folder = f"{game_folders.PACKAGE}.{game}", game_folders.folders()[game]
    found = {f"{package}.{entry}": folder / f"{entry}.py" for entry in GAME_ENTRIES}
    _check_play(parse(f"{package}.play", folder / "play.py"), folder / "play.py")
    return with_imports(found, {package: folder}, beside)


def with_imports(entries: Sources, packages: dict[str, Path], beside: Sources) -> Sources:
    """These, and all that they import from `packages` and the shared rules, but for what is `beside` them."""
    roots = packages | {"shared_rules": package_folder("shared_rules")}
    found = dict(entries)
    queue = list(found)
    for module in queue:  # which grows
        tree = parse(module, found[module])
        for line, candidates, optional in _imports(tree):
            places = {name: beside.get(name) or _find(name, roots) for name in candidates}
            new = {name: file for name, file in places.items() if file and name not in beside | found}
            found |= new
            queue += new
            if not (optional or any(places.values()) or foreign.is_on_a_board(candidates[0])):
                name = candidates[-1] if candidates[0] in roots else candidates[0]
                raise SourceError(found[module], line, f"A handheld has no module {name}")
    return found


def reached_from(entry: str, among: Sources) -> set[str]:
    """It, and all of these that it imports, however indirectly."""
    reached = [entry]
    for module in reached:  # which grows
        imported = {name for _, names, _ in _imports(parse(module, among[module])) for name in names}
        reached += (imported & among.keys()).difference(reached)
    return set(reached)


def read(source: Path) -> bytes:
    try:
        # A checkout on Windows has other line ends, and must still give the same files.
        return source.read_bytes().replace(b"\r\n", b"\n")
    except OSError as error:
        raise SourceError(source, 1, f"Can't read it: {error.strerror}") from error


def parse(module: str, source: Path) -> ast.Module:
    """With every import absolute, and without what only CPython runs."""
    try:
        tree = ast.parse(read(source), source)
    except (SyntaxError, ValueError) as error:
        raise SourceError(source, getattr(error, "lineno", 0) or 1, str(error.args[0])) from error
    tree.body = [each for node in tree.body for each in _as_on_a_board(node)]
    imports.make_absolute(tree, module if source.stem == "__init__" else module.rpartition(".")[0])
    return tree


def _as_on_a_board(node: ast.stmt) -> list[ast.stmt]:
    return node.orelse if isinstance(node, ast.If) and ast.unparse(node.test) in _NEVER_ON_A_BOARD else [node]


def _check_play(tree: ast.Module, source: Path) -> None:
    if not any(each.name == "Play" and each.binds for each in scopes.mentions(tree)):
        raise SourceError(source, 1, "It must define the class Play")


def _imports(tree: ast.Module) -> Iterator[tuple[int, list[str], bool]]:
    """For each imported name: its line, the modules that may hold it or be it, and whether it may be missing.

    What only annotations use is passed over, as the shrinker drops it.
    """
    typing_aids.remove(tree)
    nodes, used = nodes_in([tree]), names_in(tree)
    attempts = set(nodes_in(each for node in nodes if isinstance(node, ast.Try) for each in node.body))
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                holder = getattr(node, "module", None)
                name = alias.asname or alias.name.partition(".")[0]
                is_dropped = node in tree.body and name not in used and name != "*"
                candidates = [holder, f"{holder}.{alias.name}"] if holder else [alias.name]
                yield node.lineno, candidates, is_dropped or node in attempts


def _find(module: str, roots: dict[str, Path]) -> Path | None:
    for package, folder in roots.items():
        if module.startswith(f"{package}.") and module not in _ONLY_FOR_CPYTHON:
            base = folder.joinpath(*module.removeprefix(f"{package}.").split("."))
            return next(filter(Path.is_file, (base / "__init__.py", base.with_suffix(".py"))), None)
    return None
