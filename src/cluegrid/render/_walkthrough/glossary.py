"""What the colours and the words of a page mean, for a reader who has only the page."""

from collections.abc import Mapping
from typing import NamedTuple

from cluegrid import minesweeper, nonogram
from cluegrid.render._scenes.highlights import (
    CONCLUSION_COLOR,
    FOCUS_COLOR,
    LINK_COLOR,
    REASON_COLOR,
    SUPPOSITION_COLOR,
)
from cluegrid.render._scenes.scene import RED


class Glossary(NamedTuple):
    """The meanings of a game's highlights by colour, of its words, and of its tactics."""

    colors: Mapping[str, str]
    words: Mapping[str, str]
    tactics: Mapping[str, str]


NONOGRAM_GLOSSARY = Glossary(
    colors={
        FOCUS_COLOR: "the line to look at",
        REASON_COLOR: "its runs, their room, and dots on the marks that matter",
        CONCLUSION_COLOR: "what the step decides",
        SUPPOSITION_COLOR: "a supposition",
        LINK_COLOR: "what follows from it, numbered",
        RED: "the line that breaks, or a wrong mark",
    },
    words={
        "line": "The cells that one clue describes, such as a row. They are counted from 1.",
        "clue": "The lengths of a line's runs, in order.",
        "run": "A stretch of filled cells in one colour. “The 3” is the run of length 3.",
        "block": "A stretch of cells that are known to be filled: a run, or a part of one.",
        "cross": "The mark of a cell that is known to be empty.",
        "gap": "The cells between two crosses, or between a cross and an end of the line.",
        "room": "The cells in which a run can lie.",
        "supposition": "A trial. If a line then breaks, so that its clue cannot be met, the "
        "supposition was wrong.",
    },
    tactics={
        nonogram.Tactic.EMPTY_LINE: "The clue has no runs.",
        nonogram.Tactic.FULL_LINE: "The runs need all the room that the line has.",
        nonogram.Tactic.FINISHED_LINE: "Every run is there, or every run of one colour is.",
        nonogram.Tactic.CAP: "A block is a whole run, so the run ends there.",
        nonogram.Tactic.OVERLAP: "A run covers some cells however far it slides.",
        nonogram.Tactic.SMALL_GAP: "A gap is too small for the runs that could reach it.",
        nonogram.Tactic.JOIN: "Two blocks belong to the same run.",
        nonogram.Tactic.SPLIT: "Joining two blocks would make a run that is too long.",
        nonogram.Tactic.GLUE: "A block is so near an end or a cross that its run must extend the "
        "other way.",
        nonogram.Tactic.OUT_OF_REACH: "No run can reach some cells.",
        nonogram.Tactic.PLACEMENTS: "All the ways to lay the clue agree on some cells.",
        nonogram.Tactic.CONTRADICTION: "A supposition breaks a line.",
        nonogram.Tactic.SEARCH: "Only trying every possibility decides a cell.",
        nonogram.Tactic.CORRECTION: "Some marks are wrong, and must be taken back.",
    },
)

MINESWEEPER_GLOSSARY = Glossary(
    colors={
        FOCUS_COLOR: "the numbers to look at",
        REASON_COLOR: "the cells around them, and dots on the known cells that matter",
        CONCLUSION_COLOR: "what the step decides",
        SUPPOSITION_COLOR: "a supposition",
        LINK_COLOR: "what follows from it, numbered",
        RED: "the number that breaks",
    },
    words={
        "number": "How many mines a revealed cell touches.",
        "touch": "To be a neighbour. Two numbers share the cells that both touch.",
        "need": "A number needs as many mines as it shows, less its known mines.",
        "safe": "Without a mine. A tick marks a safe cell that is not revealed yet.",
        "flag": "The mark of a mine. A flag that was set before the first step may be wrong.",
        "pattern": "Numbers side by side, named by what they need, such as 1-2-1.",
        "supposition": "A trial. If a number then breaks, by having too many mines or too few, "
        "the supposition was wrong.",
    },
    tactics={
        minesweeper.Tactic.SATISFIED: "A number has all its mines, so its other cells are safe.",
        minesweeper.Tactic.FULL: "A number needs all its hidden cells to be mines.",
        minesweeper.Tactic.SUBSET: "One number's hidden cells all touch another number too.",
        minesweeper.Tactic.OVERLAP: "Numbers share some cells, and their difference decides the "
        "cells that they do not share.",
        minesweeper.Tactic.GROUP: "Three or more numbers together decide a cell.",
        minesweeper.Tactic.MINE_COUNT: "The number of mines that are left decides cells.",
    },
)
