"""The window's keys, on any keyboard layout."""

import sys
import unicodedata

import pygame

from cluegrid._apps.nonogram.session import Session

_ALIASES = {"=": "+", "?": "f1"}
# With Ctrl or Cmd, only these keys act. The other chords belong to the desktop, or are slips.
_CHORDS = {"s", "z", "y", "+", "-", "0"}


def name_of(event: pygame.event.Event) -> str:
    """Name the key that was pressed, such as `s`, `2` or `escape`. A chord of no use gets ``."""
    name = _label(event)
    name = _ALIASES.get(name, name)
    if event.mod & pygame.KMOD_LALT and not event.mod & pygame.KMOD_RALT:
        return ""
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and name not in _CHORDS:
        return ""
    return "y" if name == "z" and event.mod & pygame.KMOD_SHIFT else name


def _label(event: pygame.event.Event) -> str:
    sign: str = event.unicode
    if sign and sign in "0123456789+-=?":  # many layouts need Shift for these
        return sign
    # In another alphabet, a letter key stands for the Latin one that is printed on it too.
    if pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z and not _is_latin(event.key):
        return chr(ord("a") + event.scancode - pygame.KSCAN_A)
    return pygame.key.name(event.key).strip("[]")  # the keypad's keys are [1] and so on


def _is_latin(key: int) -> bool:
    if not 0 < key <= sys.maxunicode:
        return False
    return chr(key).isascii() or unicodedata.name(chr(key), "").startswith("LATIN")


def legend(session: Session) -> str:
    """List what the mouse and the keys do in this game."""
    last_color = min(session.colors[-1], 9) if len(session.colors) > 1 else None
    rows = [
        "Left click fills, right click crosses",
        "Drag: mark a streak; Esc cancels",
        "The same click again: erase" if session.is_free else "",
        f"1-{last_color}, or click a clue: pick a colour" if last_color else "",
        "z: undo     y: redo" if session.is_free else "h: uncover a cell, for a mistake",
        "e: explain a step",
        "s: save     n: new puzzle",
        "+ and -: zoom     0: fit",
        "Wheel or arrows: scroll",
    ]
    return "\n".join(filter(None, rows))
