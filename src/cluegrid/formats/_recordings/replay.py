"""Turning a recording into a replay that ends as the recording did."""

from itertools import accumulate

from cluegrid._core.cells import Pair
from cluegrid._core.status import Status
from cluegrid.errors import FormatError
from cluegrid.formats._limits import Limits, check_side
from cluegrid.formats._recordings.child import Recording, read_recording
from cluegrid.formats._recordings.headers import Header, read_header
from cluegrid.formats._recordings.mouse import Click, Game, clicks_in
from cluegrid.minesweeper import Action, Minefield, Replay

FORMATS = ("avf", "evf", "rmv", "mvf")

# The modes have the same numbers in all four formats. Modes from 11 up have other rules for
# chords and flags.
_MODES_WITH_FIXED_MINES = range(6)
_MODES_THAT_MOVE_MINES = range(6, 11)


def parse(content: bytes, format: str, limits: Limits) -> Replay[Pair]:
    recording = read_recording(content, format)
    check_side(len(recording.layout), limits, line=None)
    check_side(len(recording.layout[0]), limits, line=None)
    start = Minefield.from_rows(recording.layout)
    game = _recorded_game(start, recording, read_header(content, format, recording))
    return Replay(start, game.moves, _clock_times(game))


def _recorded_game(start: Minefield[Pair], recording: Recording, header: Header) -> Game:
    """Play a recording's clicks, and return the game that ends as the recording says it did.

    Each possible setting of question marks is tried. Raise `FormatError` if the game's mode has
    other rules, if no setting gives that ending, or if the ending is left in doubt.
    """
    mode = recording.mode
    if mode not in _MODES_WITH_FIXED_MINES and mode not in _MODES_THAT_MOVE_MINES:
        raise FormatError(f"the game's mode (number {mode}) has rules that a replay cannot follow")
    clicks = list(clicks_in(recording.events))
    fitting = []
    for has_question_marks in header.question_marks:
        game = Game(start, has_question_marks=has_question_marks)
        for click in clicks:
            game.click(click)
        if game.field.status in header.endings and not _ends_early(game, clicks, recording):
            fitting.append(game)

    if fitting and fitting[0].field.status is not Status.PLAYING:
        return fitting[0]
    if mode in _MODES_THAT_MOVE_MINES:
        # The file holds one layout. If the clicks do not finish the game on that layout, they may
        # still have lost it on another.
        raise FormatError(
            f"the game's mode (number {mode}) moves mines during play, "
            "so its clicks do not show how it ended"
        )
    if not fitting:
        raise FormatError(
            "the clicks do not end the game as the recording says it ended; it may have been "
            "played in a mode with other rules, or with question marks that it does not record"
        )
    if any(game.field.status is not Status.PLAYING for game in fitting):
        raise FormatError(
            "how the game ended depends on whether question marks were on, "
            "which the recording leaves in doubt"
        )
    return fitting[0]


def _ends_early(game: Game, clicks: list[Click], recording: Recording) -> bool:
    """Return whether the game is over, but a later click came before the recorded clock stopped."""
    if game.field.status is Status.PLAYING:
        return False
    # Some programs record the mouse for a moment after their clock has stopped.
    clock_stop = _clock_start(game) + recording.seconds
    return any(game.times[-1] < click.time <= clock_stop for click in clicks)


def _clock_start(game: Game) -> float:
    """Return the time of the first reveal, or 0 if there is none."""
    for move, time in zip(game.moves, game.times, strict=True):
        if move.action is Action.REVEAL:
            return time
    return 0


def _clock_times(game: Game) -> list[float]:
    """Return each move's time since the first reveal, never below 0 or below the time before."""
    start = _clock_start(game)
    times = [max(time - start, 0) for time in game.times]
    return list(accumulate(times, max))
