"""Runs a page's samples as a reader would. `python -m tools.samples` redraws the pictures.

The samples run from the top, in one namespace and in an empty folder. CONTRIBUTING.md lists the
kinds of block.
"""

import contextlib
import doctest
import os
import re
import subprocess
import sysconfig
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cluegrid import render

DOCS = Path(__file__).parents[1] / "docs"
PAGES = sorted(DOCS.rglob("*.md"))
PICTURES = DOCS / "pictures"

_BLOCK = r'^```(?P<language>\w*)(?: title="(?P<file>.+?)")?\n(?P<code>(?s:.*?))^```$'
_PICTURE = r'!\[[^]]*\]\((?P<picture>\S+\.svg) "(?P<source>.+?)"\)'
_SAMPLE = re.compile(f"{_BLOCK}|{_PICTURE}", re.MULTILINE)
_COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)  # and the output under it
_TYPED = re.compile(r"(?<=^MW > ).*\n", re.MULTILINE)  # the input at beesweeper's prompt
_OUR_PROGRAM = re.compile(r"^(cluegrid|beesweeper|nonogram)\b", re.MULTILINE)


def run(page: Path) -> dict[Path, str]:
    """Run a page in the current folder, and return the pictures that it draws.

    Raises:
        AssertionError: A sample prints something else than the page says.
    """
    text = page.read_text(encoding="utf-8")
    pictures = {}
    names: dict[str, Any] = {"__name__": "__main__"}
    for sample in _SAMPLE.finditer(text):
        language = sample["language"]
        code = sample["code"]
        line = text.count("\n", 0, sample.end())
        if sample["picture"]:
            pictures[page.parent / sample["picture"]] = _drawn(sample["source"], names) + "\n"
        elif "--8<--" in code:
            continue  # the source of a program, which has tests of its own
        elif sample["file"]:
            Path(sample["file"]).write_text(code, encoding="utf-8")
        elif language == "pycon":
            _run_doctest(code, names, page, line - code.count("\n"))
        elif language == "python":
            exec(code, names)
        elif language == "console":
            for command, shown in _COMMAND.findall(code):
                _run_command(command, shown)
        elif ">>> " in code or _OUR_PROGRAM.search(code):
            raise AssertionError(f"{page}:{line}: mark this pycon or console, so that it runs")
    return pictures


def _drawn(source: str, names: dict[str, Any]) -> str:
    if source.endswith(".svg"):
        return Path(source).read_text(encoding="utf-8")
    return str(eval(source, {"render": render, **names}))


def _run_doctest(code: str, names: dict[str, Any], page: Path, line: int) -> None:
    test = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), line)
    test.globs = names  # the parser would copy them
    report: list[str] = []
    runner = doctest.DocTestRunner(verbose=False)
    if runner.run(test, out=report.append, clear_globs=False).failed:
        raise AssertionError("".join(report))


def _run_command(command: str, shown: str) -> None:
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    printed = subprocess.run(
        command,
        shell=True,
        input="".join(_TYPED.findall(shown)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env={**os.environ, "PATH": path},
    ).stdout
    # The wildcard is not "...", since that is also three empty cells.
    if not re.fullmatch(re.escape(_TYPED.sub("", shown)).replace("…", ".*"), printed):
        raise AssertionError(f"$ {command}\nThe page shows:\n{shown}It printed:\n{printed}")


def on_post_build(config: Mapping[str, Any]) -> None:
    """Write the games of the home page into the built site. MkDocs calls this hook."""
    with contextlib.chdir(config["site_dir"]):
        run(DOCS / "index.md")


def main() -> None:
    pictures = {}
    for page in PAGES:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            pictures.update(run(page))
    for path in PICTURES.glob("*.svg"):
        path.unlink()
    for path, drawn in pictures.items():
        path.write_text(drawn, encoding="utf-8")


if __name__ == "__main__":
    main()
