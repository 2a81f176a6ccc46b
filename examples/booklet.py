"""A colour booklet from the images beside this file. It needs the `image` and `pdf` extras."""

from pathlib import Path

from cluegrid import Puzzle, image, nonogram, render


def puzzle_from(path: Path) -> Puzzle[tuple[int, int]]:
    picture = image.read(path, width=18, colors=3)
    draft = Puzzle.from_picture(picture, metadata={"title": path.stem.capitalize()})
    mended = nonogram.repair(draft, seed=1)
    print(f"{path.name}: fair with {len(mended.changed)} of its {len(picture)} cells changed")
    return mended.puzzle


def main() -> None:
    puzzles = [puzzle_from(path) for path in sorted(Path(__file__).parent.glob("*.png"))]
    puzzles.sort(key=lambda puzzle: nonogram.grade(puzzle).effort)
    render.pdf(puzzles, "booklet.pdf", title="Colour nonograms")


if __name__ == "__main__":
    main()
