"""A colour booklet from the images beside this file. It needs the `image` and `pdf` extras."""

from pathlib import Path

from cluegrid import Puzzle, image, nonogram, render

Cell = tuple[int, int]


def puzzle_from(path: Path) -> Puzzle[Cell]:
    """Turn an image into a puzzle that can be solved one line at a time."""
    picture = image.read(path, width=18, colors=3)
    draft = Puzzle.from_picture(picture, metadata={"title": path.stem.capitalize()})
    repair = nonogram.repair(draft, seed=1)
    print(f"{path.name}: fair with {len(repair.changed)} of its {len(picture)} cells changed")
    return repair.puzzle


def main() -> None:
    folder = Path(__file__).parent
    puzzles = [puzzle_from(path) for path in sorted(folder.glob("*.png"))]
    puzzles.sort(key=lambda puzzle: nonogram.grade(puzzle).effort)
    render.pdf(puzzles, "booklet.pdf", title="Colour nonograms")


if __name__ == "__main__":
    main()
