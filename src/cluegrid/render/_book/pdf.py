"""Scenes on paper, through reportlab."""

import io
import os
import unicodedata
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from itertools import groupby, product
from pathlib import Path
from typing import Any, NamedTuple

import pymupdf_fonts  # type: ignore[import-untyped]
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from cluegrid._core.words import one_line
from cluegrid.errors import FormatError, InvalidPuzzleError
from cluegrid.render._book.page import HAIRLINE
from cluegrid.render._scenes.scene import Label, Polygon, Scene, Shape, SidewaysLabel, Stroke

_THAI_TONES = range(0xE48, 0xE4D)  # FiraGO has them, but would print them over the vowels


class Typeface(NamedTuple):
    """The fonts for each weight. A character is set in the first that has it."""

    regular: Sequence[TTFont]
    bold: Sequence[TTFont]


def typeface(path: str | os.PathLike[str] | None) -> Typeface:
    """The fonts built into PDF lack most accents, and printers want fonts embedded."""
    own = []
    if path is not None:
        content = Path(path).read_bytes()
        try:
            own.append(_font(content))
        except Exception as error:  # a damaged file makes reportlab raise errors of many kinds
            reason = f"a PDF needs a TrueType font (.ttf), and cannot embed this: {error}"
            raise FormatError(reason, file=os.fspath(path)) from None
    fira_go = [_font(pymupdf_fonts.myfont(name)) for name in ("figo", "figbo")]  # regular, bold
    for font, code in product(fira_go, _THAI_TONES):
        font.face.charToGlyph.pop(code, None)
    return Typeface(*([*own, font] for font in fira_go))


@cache
def _font(content: bytes) -> TTFont:
    font = TTFont(sha256(content).hexdigest(), io.BytesIO(content))
    registerFont(font)  # by its name, for as long as the program runs
    return font


def document(pages: Sequence[Scene], title: str, author: str, face: Typeface) -> bytes:
    file = io.BytesIO()
    # Without an initial font of ours, every page would name Helvetica, which is not embedded.
    options: dict[str, Any] = {"initialFontName": face.regular[0].fontName}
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
            _draw(canvas, shape, face)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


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


def _draw(canvas: Canvas, shape: Shape, face: Typeface) -> None:
    match shape:
        case SidewaysLabel(text, (x, y), color, size, bold):
            canvas.saveState()
            canvas.transform(0, 1, -1, 0, x, -y)
            _draw(canvas, Label(text, (0, 0), color, size, bold), face)
            canvas.restoreState()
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
            runs = _runs(text, face.bold if bold else face.regular)
            x -= sum(font.stringWidth(run, size) for font, run in runs) / 2
            _set_ink(canvas, color)
            for font, run in runs:
                canvas.setFont(font.fontName, size)
                canvas.drawString(x, -y - size * 0.35, run)
                x += font.stringWidth(run, size)


def _runs(text: str, fonts: Sequence[TTFont]) -> list[tuple[TTFont, str]]:
    """Split a text where its font changes."""
    # U+FFFD stands for what was no text to begin with.
    text = unicodedata.normalize("NFC", text).replace("\ufffd", "?")
    if any(map(_needs_shaping, text)):
        raise InvalidPuzzleError(
            f"a PDF cannot set {text!r}, whose script joins or reorders its letters; "
            "write SVG pages instead"
        )
    # Going backward, the first font has the last word.
    font_of = {
        sign: font for font in fonts[::-1] for sign in text if font.face.charToGlyph.get(ord(sign))
    }
    if lacking := "".join(dict.fromkeys(sign for sign in text if sign not in font_of)):
        raise InvalidPuzzleError(
            f"the PDF's font lacks {lacking!r}, in {text!r}; give a TrueType file that has "
            "such characters as font= (--font)"
        )
    return [(font, "".join(run)) for font, run in groupby(text, font_of.__getitem__)]


def _needs_shaping(sign: str) -> bool:
    """Here one sign is set after another, from the left. That garbles Arabic or Hindi."""
    is_right_to_left = unicodedata.bidirectional(sign) in ("R", "AL")
    is_virama = unicodedata.combining(sign) == 9
    return is_right_to_left or is_virama or unicodedata.category(sign) == "Mc"
