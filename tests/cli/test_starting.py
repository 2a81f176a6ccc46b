"""What happens before a program's work."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))

CTRL_C_IN_AN_IMPORT = """
import pkgutil, signal, sys

signal.signal(signal.SIGINT, signal.default_int_handler)

class Interrupter:
    def find_spec(self, name, *_):
        if name == "cluegrid.errors":
            signal.raise_signal(signal.SIGINT)

sys.meta_path.insert(0, Interrupter())
sys.exit(pkgutil.resolve_name(sys.argv.pop())())
"""


@pytest.mark.parametrize("entry_point", PROJECT["project"]["scripts"].values())
def test_ctrl_c_during_the_imports_prints_nothing(entry_point):
    command = [sys.executable, "-c", CTRL_C_IN_AN_IMPORT, entry_point]
    done = subprocess.run(command, capture_output=True, input=b"", timeout=60)
    assert (done.returncode, done.stderr) == (130, b"")
