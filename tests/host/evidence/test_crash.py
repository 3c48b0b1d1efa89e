import ast
from dataclasses import replace

import pytest

from fishbuzz import paths
from fishbuzz.evidence.crash import Crash, Kind
from shared_rules.crash_codec import HUNG

CRASH = Crash("c0de", "01234567", 1, True, "", ())


@pytest.mark.parametrize("file", ["fishbuzz_loader.py", "fishbuzz_device/handheld/shell.py"])
def test_each_of_the_firmware_s_own_verdicts_on_a_trial_is_known(file):
    tree = ast.parse((paths.FIRMWARE / file).read_text())
    raised = [ast.unparse(node.exc) for node in ast.walk(tree) if isinstance(node, ast.Raise) and node.exc]
    errors = [eval(code, {"_STARTS": 2}) for code in raised if "the hub" in code]
    assert {replace(CRASH, cause=f"RuntimeError: {error}").kind for error in errors} == {Kind.NO_HUB}


@pytest.mark.parametrize(("cause", "kind"), [(HUNG, Kind.HANG), (f"{HUNG} on Ada", Kind.EXCEPTION)])
def test_only_a_whole_cause_counts(cause, kind):
    assert replace(CRASH, cause=cause).kind is kind
