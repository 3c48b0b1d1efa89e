"""Shrinks a small program that is given as text."""

import ast
from textwrap import dedent

from fishbuzz.build.shrink import Surface, shrink

# Begins a MicroPython program whose working folder holds a board's files.
AS_A_BOARD = """
import os, sys, vfs
files = vfs.VfsPosix(os.getcwd())
vfs.umount("/")
vfs.mount(files, "/")
sys.path[:] = ["/fishbuzz"]
"""


def shrunk(sources, library="", exports=None, **surface):
    trees = {name: ast.parse(dedent(text)) for name, text in sources.items()}
    surface = Surface({"main": ("run",), **(exports or {})}, **surface)
    trees["main"].body += [] if "def run" in sources["main"] else ast.parse("def run(): pass").body
    return shrink(trees, surface, {"library": ast.parse(dedent(library))})
