"""Programs written against a release keep working. The data has its public names and their arguments."""

import functools
import importlib
import inspect
from pathlib import Path

import pytest

from shared_rules import moved


def rows(kind):
    text = Path(__file__).with_name("data").joinpath(f"released_{kind}.txt").read_text()
    return [line.split() for line in text.splitlines()]


def test_every_released_name_is_importable_from_its_released_place():
    lines = rows("names")
    missing = [
        f"{module}.{name}"
        for module, *names in lines
        for name in ("__name__", *names)
        if not hasattr(importlib.import_module(module), name)
    ]
    assert len(lines) > 150 and not missing


def test_every_released_class_has_its_released_methods_and_properties():
    lines, missing = rows("members"), []
    for module, name, *members in lines:
        kind = getattr(importlib.import_module(module), name)
        present = {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}
        missing += [f"{module}.{name}.{member}" for member in members if member not in present]
    assert len(lines) > 100 and not missing


@pytest.mark.parametrize("row", rows("flags"), ids=lambda row: row[0])
def test_a_released_command_has_its_released_flags(row):
    module, *flags = row
    command = getattr(importlib.import_module(module), "fishbuzz" if module.endswith(".main") else "command")
    assert {flag for parameter in command.params for flag in parameter.opts} >= set(flags)


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError, match="Nonsense"):
        from fishbuzz.hub.commands import Nonsense  # noqa: F401


def test_no_new_thing_has_taken_a_released_name():
    modules = {module: vars(importlib.import_module(module)) for module in moved.NAMES}
    assert [
        (module, name) for module, names in moved.NAMES.items() for name in names if name in modules[module]
    ] == []


def test_every_released_function_and_class_takes_its_released_arguments():
    """In the data, an argument that ends in = had a default."""
    lines = rows("signatures")
    broken = []
    for module, name, *released in lines:
        found = functools.reduce(getattr, name.split("."), importlib.import_module(module))
        now = [
            each.name + "=" * (each.default is not each.empty)
            for each in inspect.signature(found).parameters.values()
            if each.name != "self" and each.kind == each.POSITIONAL_OR_KEYWORD
        ]
        kept = all(new in (old, old + "=") for old, new in zip(released, now, strict=False))
        if not kept or len(now) < len(released) or not all(new[-1] == "=" for new in now[len(released) :]):
            broken.append((module, name, now))
    assert len(lines) > 300 and not broken
