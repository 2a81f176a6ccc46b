"""The project's checks. `nox` runs them all, and `nox -s bench` runs the benchmarks."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import nox

nox.needs_version = ">=2026.12.24"
nox.options.sessions = ["package", "lint", "docs", "tests"]
# A plain `nox` runs the sessions that need one core two at a time. Only one of those, `docs`, may
# build in the checkout, since two builds there would write the same files.
nox.options.parallel = 1 if sys.argv[1:] else 2
# uv, from `pip install "nox[uv]"`, fills each environment several times faster than pip.
nox.options.default_venv_backend = "uv|virtualenv"

# Installs skip compiling, so without a cache each program that a test starts would compile anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

ROOT = Path(__file__).parent
PYPROJECT = nox.project.load_toml("pyproject.toml")
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=8", "--dist=worksteal"]
PYODIDE = "pyodide@314.0.8"  # the release that examples/browser/build.py names

# How the kernel is built: not at all, in a third of the time, or as a user gets it.
NO_COMPILER = {"CC": "false"}
UNOPTIMIZED = {"CFLAGS": "-O0 -g0"}
OPTIMIZED: dict[str, str] = {}
# What makes `build` leave the kernel out, and tag its wheel `py3-none-any`.
PURE_WHEEL = ["--wheel", "--config-setting=--build-option=--pure"]

# What runs a second time, on the kernel's Python twins.
TWIN_TESTS = [
    *("-k", "not survey and (auto or not oeis)"),  # the slowest, which the kernel's run has
    "tests/nonogram/generate/test_generate.py",
    "tests/nonogram/play/test_game.py",
    "tests/nonogram/solve",
    "tests/test_seeded.py",
]

# What another Python is likeliest to change: seeded results, pickles, files, commands, signatures.
QUICK_TESTS = [
    *("-m", "not slow and not hypothesis"),
    "src",
    "tests/docs",
    "tests/formats",
    "tests/minesweeper/play/test_field.py",
    "tests/kernel",
    "tests/nonogram/solve/test_giving_up.py",
    "tests/nonogram/solve/test_solver.py",
    "tests/test_errors.py",
    "tests/test_public_api.py",
    "tests/test_seeded.py",
    "tests/topology",
]


def _pythons() -> dict[str, str]:
    """Return the oldest and the newest supported Python that is installed."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    found = {}
    for version in nox.project.python_versions(PYPROJECT):
        # pyenv comes first, as its shims on the PATH run only its active versions.
        in_pyenv = next(pyenv.glob(f"versions/{version}.*/bin/python"), None)
        path = in_pyenv or shutil.which(f"python{version}")
        if path and subprocess.run([path, "--version"], capture_output=True).returncode == 0:
            found[version] = str(path)
    found[sysconfig.get_python_version()] = sys.executable
    return {version: found[version] for version in (min(found), max(found))}


PYTHONS = _pythons()


def _has_compiler() -> bool:
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl"
    headers = Path(sysconfig.get_path("include"), "Python.h")
    return shutil.which(compiler.split()[0]) is not None and headers.is_file()


def _install(session: nox.Session, *groups: str, env: dict[str, str] = NO_COMPILER) -> None:
    """Install the project in the current folder. Bytecode for all it needs would take longer."""
    needs = nox.project.dependency_groups(PYPROJECT, *groups)
    session.install("--no-compile", "-e", ".[all]", *needs, env=env)


@nox.session(allow_parallel=True)
def lint(session: nox.Session) -> None:
    """Check the style, the types, and which module imports which."""
    extras = PYPROJECT["project"]["optional-dependencies"]
    needs = [each for name in extras if name != "all" for each in extras[name]]
    groups = nox.project.dependency_groups(PYPROJECT, "lint", "test")
    session.install("--no-compile", *PYPROJECT["project"]["dependencies"], *needs, *groups)
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy", "--strict", "src", "tools", *map(str, Path("examples").rglob("*.py")))
    session.run("lint-imports", env={"PYTHONPATH": "src"})


@nox.session(venv_backend="none")
def scripts(session: nox.Session) -> None:
    """Lint the scripts and styles. This needs Node.js, so plain `nox` leaves it out."""
    page = Path("src/cluegrid/render/_web")
    sources = sorted(
        map(str, [*page.glob("scripts/*.js"), *page.glob("*.css"), *Path("docs").glob("*.js")])
    )
    sources += ["examples/browser"]
    options = ["--config-path=tools/biome.json", "--error-on-warnings", *session.posargs]
    session.run("npx", "--yes", "@biomejs/biome@2.6.11", "check", *options, *sources)


@nox.session
def browser(session: nox.Session) -> None:
    """Build the browser example, and test it. This needs Node.js, so plain `nox` leaves it out."""
    needs = [*PYPROJECT["project"]["dependencies"], "hypothesis", "pip", "playwright", "pytest"]
    session.install("--no-compile", *needs)
    with tempfile.TemporaryDirectory() as site:
        session.run("npm", "install", "--prefix", site, PYODIDE, external=True, silent=True)
        address = "--pyodide=node_modules/pyodide"
        session.run("python", "examples/browser/build.py", site, address, silent=True)
        env = {"BROWSER_SITE": site, "PYTHONPATH": "src"}
        session.run("pytest", "tests/browser/test_site.py", *session.posargs, env=env)


@nox.session(allow_parallel=True)
def docs(session: nox.Session) -> None:
    """Build the site into `site`, and check its API reference and its search."""
    _install(session, "docs", "test")
    session.run("mkdocs", "build", "--strict")
    session.run("pytest", "tests/docs/test_site.py", env={"BUILT_SITE": str(ROOT / "site")})


@nox.session
@nox.parametrize("python", list(PYTHONS.values()), ids=list(PYTHONS))
def tests(session: nox.Session) -> None:
    """Run the tests from the unpacked sdist: all on the oldest Python, some on the newest."""
    is_oldest = session.python == next(iter(PYTHONS.values()))
    chosen = [] if is_oldest else QUICK_TESTS
    session.install("--no-compile", *PYPROJECT["build-system"]["requires"], "build")
    with tempfile.TemporaryDirectory() as folder:
        session.run("pyproject-build", "--sdist", "--no-isolation", "-o", folder, silent=True)
        (sdist,) = Path(folder).iterdir()
        shutil.unpack_archive(sdist, folder)
        if (shared := ROOT.parent / "shared").is_dir():  # other people's puzzles
            Path(folder, "shared").symlink_to(shared)
        with session.chdir(str(sdist).removesuffix(".tar.gz")):
            _install(session, "test", env=OPTIMIZED if is_oldest else UNOPTIMIZED)
            session.run("pytest", *IN_PARALLEL, *(session.posargs or chosen))
            if is_oldest and not session.posargs:
                session.run("pytest", *IN_PARALLEL, *TWIN_TESTS, env={"CLUEGRID_PURE": "1"})


@nox.session(venv_backend="virtualenv", allow_parallel=True)  # with pip, as most users install
def package(session: nox.Session) -> None:
    """Check the last commit's sdist and wheels, and use the package from each wheel and from git.

    The usual wheel has the kernel if there is a compiler. The install from git is denied one. The
    pure wheel runs without clingo.
    """
    session.install("--no-compile", "build", "twine")
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder, "clone")
        session.run("git", "clone", "--quiet", ROOT, clone, external=True)
        session.run("pyproject-build", "--outdir", folder, clone, silent=True, env=UNOPTIMIZED)
        (sdist,), (wheel,) = Path(folder).glob("*.tar.gz"), Path(folder).glob("*.whl")
        session.run("pyproject-build", *PURE_WHEEL, "--outdir", folder, clone, silent=True)
        (pure_wheel,) = Path(folder).glob("*-py3-none-any.whl")
        session.run("twine", "check", "--strict", sdist, wheel, pure_wheel)
        shutil.copy(clone / "examples/teapot.non", folder)
        shutil.copy(clone / "tests/installed.py", folder)
        built = "compiled" if _has_compiler() else "pure"
        for source, twin in (str(wheel), built), (f"git+{ROOT.as_uri()}", "pure"):
            session.install("--no-compile", "--force-reinstall", source, env=NO_COMPILER)
            with session.chdir(folder):
                session.run("cluegrid", "check", "teapot.non")
                session.run("python", "installed.py", twin)
        session.run("pip", "uninstall", "--yes", "cluegrid", "clingo", silent=True)
        session.install("--no-compile", "--no-deps", str(pure_wheel))
        with session.chdir(folder):
            session.run("python", "installed.py", "pure")


@nox.session
def bench(session: nox.Session) -> None:
    """Run the benchmarks. `nox -s bench -- --help` lists the options."""
    session.install("-e", ".[all]", *nox.project.dependency_groups(PYPROJECT, "bench"))
    session.run("python", "-m", "tests.benchmarks", *session.posargs)
