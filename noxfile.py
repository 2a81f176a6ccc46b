"""The project's checks. `nox` runs them all, and `nox -s bench` runs the benchmarks."""

import shutil
import tempfile
from pathlib import Path

import nox

nox.options.sessions = ["lint", "tests", "wheel"]

PYPROJECT = nox.project.load_toml("pyproject.toml")


@nox.session
def lint(session: nox.Session) -> None:
    """Check the style, the types, and which module imports which."""
    session.install("-e", ".[all]", *nox.project.dependency_groups(PYPROJECT, "lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy", "--strict", "src")
    session.run("lint-imports")


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests, and the examples in the README, the docs and the docstrings."""
    session.install("-e", ".[all]", *nox.project.dependency_groups(PYPROJECT, "test"))
    session.run("pytest", *session.posargs)


@nox.session
def wheel(session: nox.Session) -> None:
    """Build a wheel from the sdist, install it, and use it outside the checkout."""
    session.install("build")
    with tempfile.TemporaryDirectory() as folder:
        session.run("python", "-m", "build", "--outdir", folder, silent=True)
        session.install("--force-reinstall", *map(str, Path(folder).glob("*.whl")))
        shutil.copy("examples/teapot.non", folder)
        shutil.copy("tests/installed.py", folder)
        with session.chdir(folder):
            session.run("cluegrid", "check", "teapot.non")
            session.run("python", "installed.py")


@nox.session
def bench(session: nox.Session) -> None:
    """Run the benchmarks. `nox -s bench -- --help` lists the options."""
    session.install("-e", ".[all]", *nox.project.dependency_groups(PYPROJECT, "bench"))
    session.run("python", "-m", "tests.benchmarks", *session.posargs)
