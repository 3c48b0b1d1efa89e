"""What `Prompt` runs on a board as it takes it over and lets it go. Any MicroPython must understand it."""

from fishbuzz.build import packs

# The owner's json.py or hashlib.py would hide the built-in module, and their boot.py may have imported it.
_ONLY_BUILT_IN_MODULES = """
import sys
sys.path[:] = ['.frozen']
for _name, _module in list(sys.modules.items()):
    if '.' not in _name and (hasattr(_module, '__file__') or hasattr(_module, '__path__')):
        del sys.modules[_name]
"""
# The firmware may have got as far as mounting its packs. That is undone even though they have no `umount`.
_NO_PACKS = f"""
import os
try:
    os.umount({packs.MOUNT_POINT!r})
except Exception:
    pass
"""
# Ctrl-C can land in MicroPython's own _boot.py, before that has mounted the files.
MOUNT = """
import os
try:
    if not os.statvfs('/')[2] and not os.listdir('/'):
        from flashbdev import bdev
        os.mount(bdev, '/')
except Exception:
    pass
"""
# A watchdog that the old program started runs on at the prompt and can't be stopped, only slowed.
# This one gets a day, and ends with the hard reset in `Prompt.close`.
_CALM_WATCHDOG = """
import sys
if sys.platform == 'esp32':
    import machine
    try:
        machine.WDT(timeout=86400000)
    except OSError:
        pass
"""
PREPARE = _ONLY_BUILT_IN_MODULES + _NO_PACKS + _CALM_WATCHDOG
RESET = _ONLY_BUILT_IN_MODULES + "import machine, time\ntime.sleep_ms(50)\nmachine.reset()"
ENTER_LOADER = "import machine, time\ntime.sleep_ms(50)\nmachine.bootloader()"
