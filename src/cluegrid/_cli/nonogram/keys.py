"""The window's keys: their names on any keyboard layout, and the list that F1 shows."""

import sys
import unicodedata

import pygame

from cluegrid._cli.nonogram.session import Session

CTRL_OR_CMD = pygame.KMOD_CTRL | pygame.KMOD_GUI

_ALIASES = {"=": "+", "?": "f1"}
# With Ctrl or Cmd, only these keys act. The other combinations belong to the desktop, or are slips.
_KEYS_WITH_CTRL = {"s", "z", "y", "+", "-", "0"}
_HIGHEST_DIGIT = 9


def key_name(event: pygame.event.Event) -> str | None:
    """Name a pressed key, as in `s`, `2` or `escape`. Return None for a combination to ignore.

    `=` counts as `+`, `?` as `f1`, and Shift+Z as `y`. The left Alt without the right one is
    ignored, and so is Ctrl or Cmd with any key but those that save, undo, redo and zoom.
    """
    name = _key_label(event)
    name = _ALIASES.get(name, name)
    # The right Alt key is AltGr, which some layouts need for ordinary characters.
    if event.mod & pygame.KMOD_LALT and not event.mod & pygame.KMOD_RALT:
        return None
    if event.mod & CTRL_OR_CMD and name not in _KEYS_WITH_CTRL:
        return None
    if name == "z" and event.mod & pygame.KMOD_SHIFT:
        return "y"  # Shift+Z is the other usual key for redo
    return name


def _key_label(event: pygame.event.Event) -> str:
    """Return the digit or the sign in `+-=?` that a key typed, or else the key's name.

    A letter key of another alphabet is named by the Latin letter in its place on a US keyboard.
    """
    character: str = event.unicode
    if character and character in "0123456789+-=?":  # many layouts need Shift for these
        return character
    # In another alphabet, a letter key stands for the Latin letter that is printed on it too.
    is_letter_key = pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z
    if is_letter_key and not _is_latin(event.key):
        return chr(ord("a") + event.scancode - pygame.KSCAN_A)
    return pygame.key.name(event.key).strip("[]")  # pygame names the keypad's keys [1] and so on


def _is_latin(key_code: int) -> bool:
    if not 0 < key_code <= sys.maxunicode:
        return False
    character = chr(key_code)
    return character.isascii() or unicodedata.name(character, "").startswith("LATIN")


def list_of_keys(session: Session) -> str:
    """Return a list of what the mouse and the keys do in this game."""
    rows = ["Left click fills, right click crosses", "Drag: mark many cells; Esc cancels"]
    if session.is_free:
        rows.append("The same click again: erase")
    if len(session.colors) > 1:
        last_digit = min(session.colors[-1], _HIGHEST_DIGIT)
        rows.append(f"1-{last_digit}, or click a clue: pick a colour")
    if session.is_free:
        rows.append("z: undo     y: redo")
    else:
        rows.append("h: uncover a cell (costs a mistake)")
    rows += [
        "e: explain a step",
        "s: save     n: new puzzle",
        "+ and -: zoom     0: fit the screen",
        "Wheel or arrows: scroll",
    ]
    return "\n".join(rows)
