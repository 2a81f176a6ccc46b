"""What makes beliefs choose among many solutions.

Where a puzzle has few solutions, beliefs settle on them. Where it has a great many, they settle on
an average of them all. So once they stop moving, each cell grows ever more stubborn in what it
believes. If that leads nowhere, the stubbornness is dropped, and all begins again at half the pace.
"""

from cluegrid.nonogram._beliefs.marginals import Planes

_FIRST_SPELL = 36  # rounds: the longest wait for beliefs to settle, and how long they then harden
_SETTLED = 0.003  # how far a chance still moves in a round, on average
_HARDENING = 1.8  # divided by the spell, the share of its lean that a cell adopts each round
_MOST_STUBBORN = 7  # as a lean, which one line can still overrule


class Reinforcement:
    """Each cell's own lean, which counts in `leans` beside those that its lines give."""

    def __init__(self, leans: Planes) -> None:
        self._leans = leans
        self._own = [[0.0] * len(plane) for plane in leans]
        self._spell = self._rounds_left = _FIRST_SPELL
        self._is_hardening = False

    def after_round(self, moved: float) -> None:
        self._rounds_left -= 1
        if not self._is_hardening:
            if moved <= _SETTLED or not self._rounds_left:
                self._is_hardening, self._rounds_left = True, self._spell
        elif self._rounds_left:
            self._harden(rate=_HARDENING / self._spell, most=_MOST_STUBBORN)
        else:
            self._harden(rate=0, most=0)
            self._spell *= 2
            self._is_hardening, self._rounds_left = False, self._spell

    def _harden(self, rate: float, most: float) -> None:
        for leans, own in zip(self._leans[1:], self._own[1:], strict=True):
            for cell, (lean, old) in enumerate(zip(leans, own, strict=True)):
                own[cell] = new = max(-most, min(most, old + rate * lean))
                leans[cell] = lean + new - old
