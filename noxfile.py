"""The project's checks. `nox` runs them all, and `nox -s bench` runs the benchmarks."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nox

nox.options.sessions = ["lint", "docs", "tests", "package"]

# Installs skip compiling, so without a cache each program that a test starts would compile anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

ROOT = Path(__file__).parent
PYPROJECT = nox.project.load_toml("pyproject.toml")
OLDEST_MINOR = 11
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=8", "--dist=worksteal"]

# What another Python is likeliest to change: seeded results, pickles, files, commands, signatures.
QUICK_TESTS = [
    *("-m", "not slow and not hypothesis"),
    "src",
    "tests/docs",
    "tests/formats",
    "tests/minesweeper/game/test_field.py",
    "tests/nonogram/search/test_giving_up.py",
    "tests/nonogram/search/test_solver.py",
    "tests/test_errors.py",
    "tests/test_public_api.py",
    "tests/topology",
]


def _candidates() -> Iterator[Path]:
    yield Path(sys.executable)
    for folder in os.get_exec_path():
        for path in sorted(Path(folder).glob("python3.*")):
            if re.fullmatch(r"python3\.\d\d(\.exe)?", path.name):
                yield path
    # pyenv's shims run only its active versions, so look at the others where they are installed.
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    yield from sorted(pyenv.glob("versions/3.[1-9][0-9]*/bin/python"))


def _pythons() -> dict[str, str]:
    """Return an interpreter that really runs for each supported version, oldest first."""
    found: dict[int, str] = {}
    for path in _candidates():
        try:
            minor = int(
                subprocess.check_output(
                    [path, "-c", "import sys; print(sys.version_info.minor)"],
                    stderr=subprocess.DEVNULL,
                )
            )
        except (OSError, subprocess.CalledProcessError):
            continue
        if minor >= OLDEST_MINOR:
            found.setdefault(minor, str(path))
    if not found:
        sys.exit(f"found no Python 3.{OLDEST_MINOR} or later")
    return {f"3.{minor}": found[minor] for minor in sorted(found)}


PYTHONS = _pythons()


def _install(session: nox.Session, *groups: str) -> None:
    """Install the project in the current folder. Compiling all that it needs would take longer."""
    needs = nox.project.dependency_groups(PYPROJECT, *groups)
    session.install("--no-compile", "-e", ".[all]", *needs)


@nox.session
def lint(session: nox.Session) -> None:
    """Check the style, the types, and which module imports which."""
    _install(session, "lint", "test")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy", "--strict", "src", "tools", *map(str, Path("examples").glob("*.py")))
    session.run("lint-imports")


@nox.session
def docs(session: nox.Session) -> None:
    """Build the site into `site`, and check its API reference."""
    _install(session, "docs", "test")
    session.run("mkdocs", "build", "--strict")
    session.run("pytest", "tests/docs/test_site.py")


@nox.session
@nox.parametrize("python", list(PYTHONS.values()), ids=list(PYTHONS))
def tests(session: nox.Session) -> None:
    """Run the tests from the unpacked sdist: all on the oldest Python, quick ones on the rest."""
    is_oldest = session.python == next(iter(PYTHONS.values()))
    chosen = [] if is_oldest else QUICK_TESTS
    session.install("--no-compile", "hatchling")
    with tempfile.TemporaryDirectory() as folder:
        session.run("hatchling", "build", "--target=sdist", f"--directory={folder}", silent=True)
        (sdist,) = Path(folder).iterdir()
        shutil.unpack_archive(sdist, folder)
        if (shared := ROOT.parent / "shared").is_dir():  # other people's puzzles
            Path(folder, "shared").symlink_to(shared)
        with session.chdir(str(sdist).removesuffix(".tar.gz")):
            _install(session, "test")
            session.run("pytest", *IN_PARALLEL, *(session.posargs or chosen))


@nox.session
def package(session: nox.Session) -> None:
    """Check the sdist and its wheel, and use the package as installed from the wheel and git."""
    session.install("--no-compile", "build", "twine")
    with tempfile.TemporaryDirectory() as folder:
        session.run("python", "-m", "build", "--outdir", folder, silent=True)
        (sdist,), (wheel,) = Path(folder).glob("*.tar.gz"), Path(folder).glob("*.whl")
        session.run("twine", "check", "--strict", sdist, wheel)
        shutil.copy("examples/teapot.non", folder)
        shutil.copy("tests/installed.py", folder)
        for source in (str(wheel), f"git+{ROOT.as_uri()}"):
            session.install("--no-compile", "--force-reinstall", source)
            with session.chdir(folder):
                session.run("cluegrid", "check", "teapot.non")
                session.run("python", "installed.py")


@nox.session
def bench(session: nox.Session) -> None:
    """Run the benchmarks. `nox -s bench -- --help` lists the options."""
    session.install("-e", ".[all]", *nox.project.dependency_groups(PYPROJECT, "bench"))
    session.run("python", "-m", "tests.benchmarks", *session.posargs)
