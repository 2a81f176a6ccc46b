"""A nonogram after each step, in SVG *layers* that a page's pictures of the whole board share.

Layer 0 is the board at the start, and layer n shows the board after n steps. It paints the cells
that some recent steps changed, over an earlier layer. If that were always layer n - 1, a browser
would have to stack thousands of layers for each picture. So the layers form a Fenwick tree: layer
12 (binary 1100) paints steps 9 to 12 over layer 8 (binary 1000), which paints steps 1 to 8 over
layer 0. After 5,000 steps, a stack has at most 13 layers, and no step is in more than 13.
"""

from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import quote

from cluegrid.render._scenes.scene import Scene, Shape
from cluegrid.render._svg import HAIRLINE, units
from cluegrid.render._walkthrough.markup import elements, interleaved

# An image does not inherit these from the page's style sheet.
_IMAGE_STYLE = (
    f'stroke-width="{units(HAIRLINE)}" stroke-linecap="round" text-anchor="middle" '
    'font-family="Helvetica, Arial, sans-serif" font-weight="bold"'
)


class Layers:
    """The layers of the steps so far.

    Args:
        start: The board before the first step.
        foreground: The shapes that lie over every layer, such as the heavy rules.
    """

    def __init__(self, start: Scene, foreground: Iterable[Shape]) -> None:
        self._changes: list[Mapping[int, Sequence[Shape]]] = []
        self._elements = [f'<g id="foreground">{elements(foreground)}</g>', _first_layer(start)]

    def add_step(self, cells: Mapping[int, Sequence[Shape]]) -> None:
        """Add an SVG group that shows the board after one more step.

        `cells` holds the new shapes of each cell that the step changes, by index.
        """
        self._changes.append(cells)
        number = len(self._changes)
        below = number & (number - 1)  # clears the lowest bit that is set
        changed: dict[int, Sequence[Shape]] = {}
        for changes in self._changes[below:]:
            changed.update(changes)
        painted = elements(interleaved(changed.values()))
        self._elements.append(f'<g id="layer{number}"><use href="#layer{below}"/>{painted}</g>')

    def board(self) -> str:
        """Return the SVG `<use>` elements that show the board after the steps so far.

        They refer to the elements of `definitions`, which the page must hold.
        """
        return f'<use href="#layer{len(self._changes)}"/><use href="#foreground"/>'

    def definitions(self) -> str:
        """Return the SVG elements, each with an id, to which the pictures of the board refer."""
        return "\n".join(self._elements)


def _first_layer(start: Scene) -> str:
    """Return the board before the first step, as an SVG `<image>` with the id `layer0`.

    It is an image so that a browser does not copy its parts for every use.
    """
    width, height = units(start.width), units(start.height)
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {_IMAGE_STYLE}>'
        f"{elements(start.shapes)}</svg>"
    )
    address = f"data:image/svg+xml,{quote(document, safe=' =:/,')}"
    return f'<image id="layer0" width="{width}" height="{height}" href="{address}"/>'
