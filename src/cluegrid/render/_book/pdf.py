"""Scenes on paper, through reportlab."""

import io
import unicodedata
import warnings
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from cluegrid._core.words import one_line
from cluegrid.render._book.page import HAIRLINE
from cluegrid.render._scenes.scene import Label, Polygon, Scene, Shape, Stroke


def document(pages: Sequence[Scene], title: str, author: str) -> bytes:
    file = io.BytesIO()
    # Without an initial font of ours, every page would name Helvetica, which is not embedded.
    options: dict[str, Any] = {"initialFontName": _font(bold=False).fontName}
    canvas = Canvas(file, invariant=True, **options)
    canvas.setTitle(one_line(title) or "Nonograms")
    canvas.setAuthor(one_line(author))
    canvas.setCreator("cluegrid")
    for page in pages:
        canvas.setPageSize((page.width * mm, page.height * mm))
        # From here on, y is minus a scene's y, and the unit is a millimetre.
        canvas.translate(0, page.height * mm)
        canvas.scale(mm, mm)
        canvas.setLineCap(1)
        for shape in page.shapes:
            _draw(canvas, shape)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@cache
def _font(*, bold: bool) -> TTFont:
    """The fonts built into PDF lack most accents, and printers want fonts embedded."""
    name = "FiraSans-Bold" if bold else "FiraSans-Regular"
    file = files("fontpkg_fira_sans") / "files" / f"{name}.ttf"
    font = TTFont(name, io.BytesIO(file.read_bytes()))
    registerFont(font)
    return font


def _set_ink(canvas: Canvas, color: str) -> None:
    """Ask for a grey as black ink alone. A press would mix one in RGB from all four inks."""
    red, green, blue = bytes.fromhex(color[1:])
    if red == green == blue:
        canvas.setFillGray(red / 255)
    else:
        canvas.setFillColor(color)


def _set_pen(canvas: Canvas, color: str, width: float) -> None:
    red, green, blue = bytes.fromhex(color[1:])
    if red == green == blue:
        canvas.setStrokeGray(red / 255)
    else:
        canvas.setStrokeColor(color)
    canvas.setLineWidth(width)


def _draw(canvas: Canvas, shape: Shape) -> None:
    match shape:
        case Polygon(points, fill, edge):
            path = canvas.beginPath()
            path.moveTo(points[0][0], -points[0][1])
            for x, y in points[1:]:
                path.lineTo(x, -y)
            path.close()
            _set_ink(canvas, fill)
            if edge:
                _set_pen(canvas, edge, HAIRLINE)
            canvas.drawPath(path, stroke=bool(edge), fill=True)
        case Stroke((x1, y1), (x2, y2), color, width):
            _set_pen(canvas, color, width)
            canvas.line(x1, -y1, x2, -y2)
        case Label(text, (x, y), color, size, bold):
            font = _font(bold=bold)
            _set_ink(canvas, color)
            canvas.setFont(font.fontName, size)
            canvas.drawCentredString(x, -y - size * 0.35, _printable(text, font))


def _printable(text: str, font: TTFont) -> str:
    text = unicodedata.normalize("NFC", text)
    shown = "".join(sign if ord(sign) in font.face.charToGlyph else "?" for sign in text)
    if shown != text:
        warnings.warn(f"the PDF's font cannot show all of {text!r}; SVG can", stacklevel=1)
    return shown
