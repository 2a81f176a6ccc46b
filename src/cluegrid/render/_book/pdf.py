"""Writing scenes as the pages of a PDF, through reportlab.

A scene's y runs down from the top of the page, and a PDF's y runs up. So the origin is moved to the
top left corner, and every y of a scene is negated.
"""

import io
import os
import unicodedata
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from itertools import groupby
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
from cluegrid.render._scenes.scene import (
    BASELINE_DROP,
    Label,
    Polygon,
    Scene,
    Shape,
    SidewaysLabel,
    Stroke,
    channels,
)

# What pymupdf_fonts calls these fonts.
_FIRA_GO_REGULAR = "figo"
_FIRA_GO_BOLD = "figbo"

_THAI_TONES = range(0xE48, 0xE4D)  # FiraGO has these marks, but would print them over the vowels
_ROUND_LINE_CAP = 1
_VIRAMA_CLASS = 9  # the Unicode combining class of the signs that join consonants in Indic scripts


class Typeface(NamedTuple):
    """The fonts for each weight. A character is set in the first font that has it."""

    regular: Sequence[TTFont]
    bold: Sequence[TTFont]


def load_typeface(path: str | os.PathLike[str] | None) -> Typeface:
    """Load the caller's font, if there is one, with FiraGO as the fallback.

    A file that is no TrueType font raises `FormatError`. The fonts that are built into PDF will not
    do: they lack most accents, and printers want every font embedded.
    """
    callers_fonts = [] if path is None else [_load_font_file(path)]
    return Typeface(
        regular=[*callers_fonts, _load_fira_go(_FIRA_GO_REGULAR)],
        bold=[*callers_fonts, _load_fira_go(_FIRA_GO_BOLD)],
    )


def _load_font_file(path: str | os.PathLike[str]) -> TTFont:
    content = Path(path).read_bytes()
    try:
        return _register_font(content)
    except Exception as error:  # a damaged file makes reportlab raise errors of many kinds
        reason = f"a PDF needs a TrueType font (.ttf), and cannot embed this: {error}"
        raise FormatError(reason, file=os.fspath(path)) from None


def _load_fira_go(name: str) -> TTFont:
    font = _register_font(pymupdf_fonts.myfont(name))
    for code in _THAI_TONES:
        font.face.charToGlyph.pop(code, None)
    return font


@cache
def _register_font(content: bytes) -> TTFont:
    # reportlab keeps a font by its name for as long as the program runs, so the name is a digest.
    font = TTFont(sha256(content).hexdigest(), io.BytesIO(content))
    registerFont(font)
    return font


def pdf_document(pages: Sequence[Scene], title: str, author: str, typeface: Typeface) -> bytes:
    """Return the content of a PDF file that has these pages, which are measured in millimetres."""
    file = io.BytesIO()
    # Without an initial font of ours, every page would name Helvetica, which is not embedded.
    options: dict[str, Any] = {"initialFontName": typeface.regular[0].fontName}
    canvas = Canvas(file, invariant=True, **options)
    canvas.setTitle(one_line(title) or "Nonograms")
    canvas.setAuthor(one_line(author))
    canvas.setCreator("cluegrid")
    for page in pages:
        canvas.setPageSize((page.width * mm, page.height * mm))
        canvas.translate(0, page.height * mm)
        canvas.scale(mm, mm)
        canvas.setLineCap(_ROUND_LINE_CAP)
        for shape in page.shapes:
            _draw(canvas, shape, typeface)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _grey_level(color: str) -> float | None:
    """Return a grey's lightness from 0 to 1, or None for a colour that is not a grey.

    A press prints a grey level with black ink alone, but mixes an RGB grey from all four inks.
    """
    red, green, blue = channels(color)
    return red / 255 if red == green == blue else None


def _set_fill(canvas: Canvas, color: str) -> None:
    grey = _grey_level(color)
    if grey is None:
        canvas.setFillColor(color)
    else:
        canvas.setFillGray(grey)


def _set_pen(canvas: Canvas, color: str, width: float) -> None:
    grey = _grey_level(color)
    if grey is None:
        canvas.setStrokeColor(color)
    else:
        canvas.setStrokeGray(grey)
    canvas.setLineWidth(width)


def _draw(canvas: Canvas, shape: Shape, typeface: Typeface) -> None:
    match shape:
        case Polygon():
            _draw_polygon(canvas, shape)
        case Stroke((x1, y1), (x2, y2), color, width):
            _set_pen(canvas, color, width)
            canvas.line(x1, -y1, x2, -y2)
        case SidewaysLabel(text, (x, y), color, size, bold):
            canvas.saveState()
            canvas.transform(0, 1, -1, 0, x, -y)  # a quarter turn to the left, about the centre
            _draw_label(canvas, Label(text, (0, 0), color, size, bold), typeface)
            canvas.restoreState()
        case Label():
            _draw_label(canvas, shape, typeface)


def _draw_polygon(canvas: Canvas, polygon: Polygon) -> None:
    path = canvas.beginPath()
    x, y = polygon.points[0]
    path.moveTo(x, -y)
    for x, y in polygon.points[1:]:
        path.lineTo(x, -y)
    path.close()
    _set_fill(canvas, polygon.fill)
    if polygon.edge:
        _set_pen(canvas, polygon.edge, HAIRLINE)
    canvas.drawPath(path, stroke=bool(polygon.edge), fill=True)


def _draw_label(canvas: Canvas, label: Label, typeface: Typeface) -> None:
    pieces = _split_by_font(label.text, typeface.bold if label.bold else typeface.regular)
    width = sum(font.stringWidth(piece, label.size) for font, piece in pieces)
    x, y = label.center
    left = x - width / 2
    baseline = y + label.size * BASELINE_DROP
    _set_fill(canvas, label.color)
    for font, piece in pieces:
        canvas.setFont(font.fontName, label.size)
        canvas.drawString(left, -baseline, piece)
        left += font.stringWidth(piece, label.size)


def _split_by_font(text: str, fonts: Sequence[TTFont]) -> list[tuple[TTFont, str]]:
    """Split a text into pieces, each with the first of `fonts` that has its characters.

    Raise `InvalidPuzzleError` if every font lacks a character, or if the script joins or reorders
    its letters.
    """
    # U+FFFD stands for what was not text to begin with, so no font needs to have it.
    text = unicodedata.normalize("NFC", text).replace("\ufffd", "?")
    if any(_needs_shaping(character) for character in text):
        raise InvalidPuzzleError(
            f"a PDF cannot set {text!r}, whose script joins or reorders its letters; "
            "write SVG pages instead"
        )
    font_of: dict[str, TTFont] = {}
    for font in fonts:
        for character in text:
            if font.face.charToGlyph.get(ord(character)):
                font_of.setdefault(character, font)
    missing = "".join(character for character in dict.fromkeys(text) if character not in font_of)
    if missing:
        raise InvalidPuzzleError(
            f"the PDF's font lacks {missing!r}, in {text!r}; give a TrueType file that has "
            "such characters as font= (--font)"
        )
    pieces = groupby(text, key=lambda character: font_of[character])
    return [(font, "".join(characters)) for font, characters in pieces]


def _needs_shaping(character: str) -> bool:
    """Return whether a character belongs to a script that joins or reorders its letters.

    This module sets one character after another from the left, which would garble Arabic or Hindi.
    """
    is_right_to_left = unicodedata.bidirectional(character) in ("R", "AL")
    is_virama = unicodedata.combining(character) == _VIRAMA_CLASS
    is_spacing_mark = unicodedata.category(character) == "Mc"
    return is_right_to_left or is_virama or is_spacing_mark
