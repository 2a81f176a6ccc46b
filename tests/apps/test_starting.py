"""What happens before a program's work: its imports, and the reading of its flags."""

import argparse
import subprocess
import sys
import tomllib
from pathlib import Path
from unittest import mock

import pytest

from cluegrid._apps import beesweeper, cli, nonogram
from cluegrid._apps._abbreviations import spelled_out

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
PROGRAMS = {"beesweeper": beesweeper, "cluegrid": cli, "nonogram": nonogram}

# A command line of release 0.1.0, and each of the flags that it took, with a value.
MAKING = "seed=7 timeout=7 output=x format=xml"
FIRST_FLAGS = {
    "beesweeper": "seed=7 plus cascade no-guess",
    "cluegrid": "version",
    "cluegrid check a": "timeout=7 jobs=7 threads=7 json grade",
    "cluegrid solve a": "timeout=7 jobs=7 threads=7 json",
    "cluegrid convert a b": "format=xml",
    "cluegrid from-image a": f"width=7 colors=7 title=x=y author=x repair {MAKING}",
    "cluegrid repair a": f"givens jobs=7 {MAKING}",
    "cluegrid generate 1 1": f"count=7 density=1 colors=7 technique=search jobs=7 {MAKING}",
    "cluegrid print a -o b.pdf": "output=x.pdf paper=letter title=x timeout=7 jobs=7",
    "cluegrid odds a": "svg=x",
    "nonogram": "hex=7 file=x resume=x unique seed=7 strict text",
}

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


class ParsedError(Exception):
    """Stops a program as soon as it has read its arguments."""


def meaning(words, capsys):
    """Return the options that a program takes from its words, or else how it ends."""
    name, *arguments = words
    method = "parse_intermixed_args"
    if name == "beesweeper" or (name == "cluegrid" and arguments[0].startswith("-")):
        method = "parse_args"
    parse = getattr(argparse.ArgumentParser, method)

    def stop(parser, given):
        raise ParsedError(parse(parser, given))

    with (
        mock.patch.object(argparse.ArgumentParser, method, stop),
        pytest.raises((ParsedError, SystemExit)) as ended,
    ):
        PROGRAMS[name].main(arguments)
    return ended.value.args[0], capsys.readouterr().out


@pytest.mark.parametrize(("line", "listed"), FIRST_FLAGS.items(), ids=list(FIRST_FLAGS))
def test_each_prefix_of_each_first_flag_means_what_it_did(line, listed, capsys):
    flags = {f"--{name}": value for name, *value in (f.split("=", 1) for f in listed.split())}
    flags["--help"] = []
    for flag, value in flags.items():
        meant = meaning([*line.split(), flag, *value], capsys)
        assert meant[0] != 2
        for prefix in (flag[:end] for end in range(3, len(flag))):
            is_clear = sum(each.startswith(prefix) for each in flags) == 1
            found = meaning([*line.split(), prefix, *value], capsys)
            assert found == (meant if is_clear else (2, "")), prefix


def test_only_flags_are_spelled_out():
    words = ["-", "", "--cr", "--o=--c", "--", "--o"]
    wanted = ["-", "", "--cr", "--output=--c", "--", "--o"]
    assert spelled_out("cluegrid from-image", words) == wanted


@pytest.mark.parametrize("entry_point", PROJECT["project"]["scripts"].values())
def test_ctrl_c_during_the_imports_prints_nothing(entry_point):
    command = [sys.executable, "-c", CTRL_C_IN_AN_IMPORT, entry_point]
    done = subprocess.run(command, capture_output=True, input=b"", timeout=60)
    assert (done.returncode, done.stderr) == (130, b"")
