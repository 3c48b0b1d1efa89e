"""The files that a refereeing board keeps its table in. `referee/stored_table.py` has their form."""

import os

from fishbuzz_device.loading import seldom

TABLE_FILE = "/fishbuzz/table"
RECORD_FILE = "/fishbuzz/record"


@seldom
def forget_table() -> None:
    """The next table on this board is a fresh one."""
    for path in (TABLE_FILE, RECORD_FILE):
        try:
            os.remove(path)
        except OSError:
            pass
