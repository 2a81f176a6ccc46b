"""Bare clue lines, and the three formats that are just that: `.nin`, `.mk` and `.cwd`.

    bare clues = notes, [size], clues, [gap], clues, notes

The size or the gap parts the two blocks. Only a format's convention says which holds the rows.
"""

import re
from collections.abc import Sequence
from functools import partial
from itertools import groupby, pairwise

from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Codec, PuzzleParts, Reader, Writer, clue_texts, whole
from cluegrid.formats._common.draft import Draft, written_clues
from cluegrid.formats._common.lines import WORD, Passage, TextLine, bare_lines, clue_lines, passages
from cluegrid.formats._limits import Limits, check_side, most_lines

Lines = Sequence[TextLine]
_CONTEST_SIZE = re.compile(r"([0-9]{1,6})[ \t]++([0-9]{1,6})[ \t]*+\n")


def is_mostly_numbers(head: str) -> bool:
    lines = [line for line in bare_lines(Passage(1, head).numbered()) if _is_clue(line)]
    return 2 * sum(line.is_numbers for line in lines) > max(len(lines), 2)


def _body(passage: Passage, limits: Limits) -> Lines:
    """Return the lines from the first number on, without comments and closing notes."""
    lines = bare_lines(passage.lines(limits))
    places = [at for at, line in enumerate(lines) if line.is_numbers]
    if len(places) < 2:
        raise FormatError("expected a size and clues", line=passage.first_line)
    notes = (at for at in range(places[-1], len(lines)) if WORD.search(lines[at].text))
    return lines[places[0] : next(notes, None)]


def _is_clue(line: TextLine) -> bool:
    return bool(line.text) and not line.is_divider


def _draft(rows: Lines, columns: Lines, limits: Limits) -> Draft:
    return Draft(written_clues(rows, "row", limits), written_clues(columns, "column", limits))


def _clues(body: Lines, sides: Sequence[int], header: int, limits: Limits) -> Lines:
    """Return a line for each clue. The size takes the first `header` lines."""
    line = body[0].number
    if len(sides) != 2:
        raise FormatError(f"expected a size, not {body[0].text[:40]!r}", line=line)
    for side in sides:
        check_side(side, limits, line)
    lines = [each for each in body[header:] if not each.is_divider]
    # If some clues are blank, only counting finds the blank line between the blocks of a `.cwd`.
    is_counted = header == 2 and sum(map(_is_clue, lines)) < sum(sides) and len(lines) > sides[0]
    if is_counted and (gap := lines.pop(sides[0])).text:
        raise FormatError(f"no blank line follows the {sides[0]} rows", line=gap.number)
    return clue_lines(lines, sum(sides), "clues", line)


def _parse(size: str, passage: Passage, limits: Limits) -> Draft:
    """Read a file whose format is known, and with that the form of its `size`."""
    body, header, width_first = _body(passage, limits), size.count("\n") + 1, size.startswith("{w}")
    sides = [side for line in body[:header] for side in line.sides]
    clues, height = _clues(body, sides, header, limits), sides[width_first]
    draft = _draft(clues[:height], clues[height:], limits)
    may_be_turned = width_first and sides[0] == sides[1]  # as many programs write a square `.nin`
    return draft.or_turned(draft, needs_an_order=False) if may_be_turned else draft


def _parse_bare(passage: Passage, limits: Limits) -> Draft:
    body = _body(passage, limits)
    last = max(at for at, line in enumerate(body) if _is_clue(line))
    blocks = _blocks(body[: last + 1])
    if size := _size(body, blocks):
        return _sized(body, *size, limits)
    if len(blocks) == 1:
        fault = "no size fits its numbers, and no gap parts them; for a picture, give --from text"
        raise FormatError(f"not a nonogram in any known format: {fault}", line=1)
    if len(blocks) > 2:
        fault = f"the clues fall into {len(blocks)} blocks, not 2; write an empty clue as 0"
        raise FormatError(fault, line=blocks[1][-1].number + 1)
    first, second = (clue_lines(lines, None, "clues", lines[0].number) for lines in blocks)
    draft = _draft(first, second, limits)
    return draft if any(line.text == "&" for line in body) else draft.or_turned(draft)


def _blocks(body: Lines) -> list[Lines]:
    """Part the clues at the dividers or, failing those, at the widest gaps of blank lines."""
    gaps = [list(lines) for is_clue, lines in groupby(body, _is_clue) if not is_clue]
    widths = [(any(line.text for line in gap), len(gap)) for gap in gaps]
    widest = max(widths, default=None)
    cuts = {line for gap, w in zip(gaps, widths, strict=True) if w == widest for line in gap}
    return [list(lines) for is_cut, lines in groupby(body, cuts.__contains__) if not is_cut]


def _size(body: Lines, blocks: Sequence[Lines]) -> tuple[list[int], int] | None:
    """Return the sides and how many lines state them, unless the first numbers are clues."""
    first, second = body[0].sides, body[1].sides
    count = sum(map(_is_clue, body))
    if len(first) == 2 and all(first):
        # As a clue, it would need more cells than the other block has lines.
        is_a_clue = len(blocks) > 1 and sum(first) < len(blocks[-1]) and sum(first) < count - 1
        nearly_fits = count / 2 < sum(first) < 1.5 * (len(body) - 1)
        return (first, 1) if nearly_fits and not is_a_clue else None
    totals = [sum(map(int, re.findall("[0-9]{1,9}", " ".join(t for _, t in b)))) for b in blocks]
    if len(first) != 1 or (len(totals) == 2 and totals[0] == totals[1]):
        return None
    if len(second) == 1 and count <= 2 + first[0] + second[0] <= len(body):
        return first + second, 2
    return (first * 2, 1) if count == 1 + 2 * first[0] else None


def _sized(body: Lines, sides: Sequence[int], header: int, limits: Limits) -> Draft:
    """Find which side counts the first block: by the totals, and then by a gap."""
    clues, marks = _clues(body, sides, header, limits), {line.text for line in body}
    drafts = {side: _draft(clues[:side], clues[side:], limits) for side in reversed(sides)}
    fits = [side for side, draft in drafts.items() if draft.is_sound(limits)]
    if not fits:  # so it is refused, and the closer reading has the more helpful fault
        return min(drafts.values(), key=lambda draft: abs(draft.surplus_in_rows))
    fits = [side for side in fits if clues[side].number > clues[side - 1].number + 1] or fits
    is_mk = "#" in marks and fits == [sides[0]]
    is_nin = sides[0] != sides[1] and fits == [sides[1]]
    is_known = "&" in marks or (len(body[0].sides) == 2 and (is_mk or is_nin))
    return drafts[fits[0]] if is_known else drafts[fits[0]].or_turned(drafts[fits[-1]])


def _split(text: str, limits: Limits) -> list[Passage]:
    """Split the input of a programming contest: a count, then that many sizes with their clues."""
    count = re.match(r"([0-9]{1,6})[ \t]*+\n", text)
    starts = [count.end() if count else 0]
    for _ in range(min(int(count[1]), limits.puzzles + 1) if count else 0):
        size = _CONTEST_SIZE.match(text, starts[-1])
        lines = size and min(int(size[1]) + int(size[2]), most_lines(limits))
        clues = size and re.compile(rf"(?:[0-9].*+\n?){{{lines}}}").match(text, size.end())
        if not clues:
            return whole(text, limits)
        starts.append(clues.end())
    is_counted = len(starts) > 1 and not text[starts[-1] :].strip()
    return list(passages(text, pairwise(starts))) if is_counted else whole(text, limits)


def _compose(size: str, between: Sequence[str], parts: PuzzleParts) -> str:
    rows, columns = (clue_texts(clues, " ", "0") for clues in (parts.rows, parts.columns))
    return "\n".join([size.format(w=len(columns), h=len(rows)), *rows, *between, *columns, ""])


def _codec(name: str, size: str, *between: str) -> Codec:
    reader = Reader(whole, partial(_parse, size))
    return Codec(name, reader, Writer(partial(_compose, size, between)))


BARE_CLUES = Reader(_split, _parse_bare)
NIN, MK, CWD = _codec("nin", "{w} {h}"), _codec("mk", "{h} {w}", "#"), _codec("cwd", "{h}\n{w}", "")
