"""Gather the page and the wheels that it loads into one folder, for any static web server."""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
PAGE = ["index.html", "style.css", "page.js", "worker.js", "games.py"]
PYODIDE = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full"


def add_wheels(site: Path) -> list[str]:
    """Put pure wheels of cluegrid and attrs in `site`, and return their file names."""
    pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--quiet"]
    pure = "--config-settings=--build-option=--pure"
    with TemporaryDirectory() as folder:
        subprocess.run([*pip, "--wheel-dir", folder, pure, str(PROJECT), "attrs"], check=True)
        wheels = sorted(Path(folder).iterdir())
        for wheel in wheels:
            shutil.copy(wheel, site)
    return [wheel.name for wheel in wheels]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="the folder to fill")
    parser.add_argument(
        "--pyodide",
        default=PYODIDE,
        help="the address of the folder that holds pyodide.mjs, which may be relative to the page",
    )
    options = parser.parse_args()

    options.site.mkdir(parents=True, exist_ok=True)
    for name in PAGE:
        shutil.copy(HERE / name, options.site)
    settings = {"pyodide": options.pyodide.rstrip("/"), "wheels": add_wheels(options.site)}
    (options.site / "settings.json").write_text(json.dumps(settings, indent=2), encoding="utf-8")


if __name__ == "__main__":
    main()
