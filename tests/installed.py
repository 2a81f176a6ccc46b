"""What only an installed package can show. `nox -s package` runs this outside the checkout.

Its argument says which twin must be in use: `compiled` or `pure`.
"""

import subprocess
import sys
from importlib.metadata import entry_points, metadata
from importlib.resources import files
from io import StringIO

from cluegrid import Puzzle, formats, nonogram, render

if __name__ == "__main__":
    package = files("cluegrid")
    assert "site-packages" in str(package)
    assert (package / "py.typed").is_file()

    description = metadata("cluegrid")["Description"]
    assert description.startswith("# cluegrid")
    assert "](docs/" not in description

    assert nonogram.is_compiled() == {"compiled": True, "pure": False}[sys.argv[1]]

    assert callable(entry_points(group="hypothesis")["cluegrid"].load())

    diagonals = Puzzle.from_clues(rows=[[1], [1]], columns=[[1], [1]])
    assert isinstance(nonogram.check(diagonals, engine="sat"), nonogram.Ambiguous)

    assert "<script" in render.html(diagonals)  # its files are package data

    assert formats.read(StringIO("#d\n p:p pink\n:\n1p\n:\n1p\n:")).palette[1] == "#ffc0cb"

    game = subprocess.run(["beesweeper"], input=b"NEWREC 2 1 1\n", capture_output=True, check=True)
    assert b"Flowers left: 1" in game.stdout
