"""Gets the programs that pip can't, where a package manager allows: `python -m tools.get_programs NAME...`"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

Command = list[str]

_OTHER_NAMES = {"chromium": ("chromium-headless-shell", "chromium-browser", "google-chrome")}
_MAC_BROWSERS = ("/Applications/Chromium.app", "/Applications/Google Chrome.app")
# The folder in the environment, and the package. The Makefile and the tests look in these folders.
_CONDA = {"micropython": ("micropython", "micropython>=1.29"), "npm": ("node", "nodejs")}
# In order of preference. Chromium without its windows is smaller and quicker, but not every system has it.
_APT = {"systemd-analyze": ["systemd"], "chromium": ["chromium-headless-shell", "chromium"]}
_BREW = {"micropython": "micropython", "npm": "node"}


def is_here(name: str) -> bool:
    if name == "chromium" and any(Path(app).exists() for app in _MAC_BROWSERS):
        return True
    return any(shutil.which(known) for known in (name, *_OTHER_NAMES.get(name, ())))


def recipes(name: str) -> list[list[Command]]:
    """Each way to get it on this machine that asks for no password."""
    found = []
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda and name in _CONDA:
        folder, package = _CONDA[name]
        prefix = str(Path(sys.prefix, folder))
        found.append(
            [[conda, "create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", package]]
        )
    if shutil.which("brew") and name in _BREW:
        found.append([["brew", "install", _BREW[name]]])
    # Distributions' MicroPython is too old, where they have one.
    if shutil.which("apt-get") and name != "micropython":
        apt = [*([] if os.geteuid() == 0 else ["sudo", "-n"]), "apt-get", "-qq"]
        found += [[[*apt, "update"], [*apt, "install", "-y", package]] for package in _APT.get(name, [name])]
    return found


def succeeds(command: Command) -> bool:
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    try:
        return subprocess.run(command, env=environment, stdout=subprocess.DEVNULL).returncode == 0
    except OSError:
        return False


def main(names: list[str]) -> None:
    for name in names:
        for recipe in [] if is_here(name) else recipes(name):
            print(f"Getting {name}: {' '.join(recipe[-1])}", flush=True)
            if all(map(succeeds, recipe)):
                break


if __name__ == "__main__":
    main(sys.argv[1:])
