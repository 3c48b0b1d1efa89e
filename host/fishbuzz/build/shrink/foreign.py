"""The attributes that may be MicroPython's or a library's. In `thing.name`, only the name can tell."""

import array
import ast
import io
import types
from collections.abc import Collection

from fishbuzz.build.shrink import scopes
from fishbuzz.build.shrink.modules import Modules, ShrinkError, attributes_in, nodes_in
from fishbuzz.build.shrink.symbols import module_of, targets_of

# A test holds this against MicroPython's ESP32 stubs, for each of these modules.
_MODULES = """
    array binascii cryptolib deflate errno esp32 espnow framebuf gc hashlib io json machine math micropython
    network os select struct sys time
"""
MODULES = frozenset(_MODULES.split())
# An ESP32 has these too. Their attributes aren't listed, so code that imports one keeps its names.
_OTHER_MODULES = """
    _thread asyncio bluetooth btree builtins cmath collections esp heapq platform random
    re socket ssl uctypes vfs
"""
_OF_MODULES = """
    active add_peer alarm antenna any atten auth bitstream_channel bitstream_rmt blit block board buffer
    channel clock_div commit config connect csi_available csi_disable csi_dropped csi_enable csi_read datetime
    decrypt deinit del_peer digest disconnect drive duty duty_ns duty_u16 ellipse encrypt erase_key feed fill
    fill_rect freq get_blob get_i32 get_next_update get_peer get_peers hline ifconfig info init ioctl ipconfig
    ipoll irecv irq isconnected line load_binary loop loop_count mac machine mark_app_valid_cancel_rollback
    memory mod_peer mode modify name nodename off on peer_count peers_table pend_throw phases pixel poll poly
    pull read_u16 read_uv readblocks readfrom readfrom_into readfrom_mem readfrom_mem_into rect recv recvinto
    register release run scan scroll sendbreak set_blob set_boot set_i32 set_pmk set_wakeup_period shift
    source_freq ssid stats status sysname text toggle txdone unregister value version vline wait_done width
    write_pulses write_readinto writeblocks writeto writeto_mem writevto
"""
_TYPES = bytearray, dict, float, int, list, memoryview, OSError, property, range, set, str, tuple
_OF_TYPES = map(dir, (*_TYPES, array.array, io.BytesIO, types.GeneratorType))
ATTRIBUTES = frozenset(_OF_MODULES.split()).union(*_OF_TYPES)


def is_on_a_board(module: str) -> bool:
    """MicroPython also answers to `utime` for `time`, and so on."""
    return not {module, module.removeprefix("u")}.isdisjoint({*MODULES, *_OTHER_MODULES.split()})


def attributes(modules: Modules, libraries: Modules, ignored: Collection[str] = ()) -> set[str]:
    """Whatever the `ignored` modules ask of a foreign object is the caller's concern."""
    names = set(ATTRIBUTES) | attributes_in(libraries.values())
    for mention in (mention for tree in libraries.values() for mention in scopes.mentions(tree)):
        if mention.binds and isinstance(mention.scope, ast.Module | ast.ClassDef):
            names.add(mention.name)
    known = MODULES | libraries.keys()
    packages = {name.partition(".")[0] for name in modules}
    for module, tree in ((name, tree) for name, tree in modules.items() if name not in ignored):
        reads = {node.value: node.attr for node in nodes_in([tree]) if isinstance(node, ast.Attribute)}
        for node, symbol in _uses_of_foreign_symbols(tree, modules):
            source = module_of(symbol)
            if source not in known and source.partition(".")[0] in packages:
                missing = symbol.replace(":", ".").rstrip(".")
                raise ShrinkError(module, node, f"{missing} is not among the sources that go to a board")
            if source not in known or (symbol.endswith(":") and node not in reads):
                return names | _public_names(modules)  # only private names are surely ours
            if node in reads:
                names.add(reads[node])
    return names


def _uses_of_foreign_symbols(tree: ast.Module, modules: Modules) -> list[tuple[ast.Name, str]]:
    imports = (node for node in nodes_in([tree]) if isinstance(node, ast.Import | ast.ImportFrom))
    late = {name: symbol for node in imports for name, symbol in targets_of(node).items()}
    uses = ((node, late.get(node.id, node.id)) for node in nodes_in([tree]) if isinstance(node, ast.Name))
    return [(node, symbol) for node, symbol in uses if ":" in symbol and module_of(symbol) not in modules]


def _public_names(modules: Modules) -> set[str]:
    methods = {node.name for node in nodes_in(modules.values()) if isinstance(node, ast.FunctionDef)}
    return {name for name in attributes_in(modules.values()) | methods if not name.startswith("_")}
