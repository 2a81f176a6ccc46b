"""From a deduction about cell indices to a `Step` about the board's own cells."""

from collections import ChainMap
from collections.abc import Mapping
from typing import Generic

import attrs

from cluegrid._core.cells import C, FrozenByCell
from cluegrid._core.deadline import Deadline
from cluegrid.minesweeper._explain.chain import Chain, chain_for
from cluegrid.minesweeper._explain.solve import Solve
from cluegrid.minesweeper._explain.tactics import Deduction
from cluegrid.minesweeper._explain.wording import Explainer
from cluegrid.minesweeper._model.step import Step, Tactic
from cluegrid.topology._internal import Numbering


@attrs.frozen
class Facts(Generic[C]):
    """Makes the steps of one solve. Ask for each step before the solve goes on to the next."""

    _board: Numbering[C]
    _solve: Solve
    _explainer: Explainer[C]
    _deadline: Deadline

    def step(self, deduction: Deduction) -> Step[C]:
        chain = chain_for(deduction, self._deadline) if deduction.tactic is Tactic.GROUP else None
        explainer = self._explainer
        reason = explainer.reason(deduction) if chain is None else explainer.chain_reason(chain)
        ending = explainer.conclusion(deduction) + explainer.wrong_flags(deduction)
        step = self._bare_step(deduction, self._solve.known, reason, ending)
        if chain is None:
            return step
        return attrs.evolve(
            step,
            supposed=FrozenByCell({self._board.cell(chain.cell): chain.is_mine}),
            chain=self._links(chain),
            breaks=self._board.cell(chain.broken.source),
        )

    def _links(self, chain: Chain) -> tuple[Step[C], ...]:
        supposed = {chain.cell: chain.is_mine}
        known = ChainMap(supposed, self._solve.known)
        steps = []
        for link in chain.links:
            reason = self._explainer.reason(link)
            steps.append(self._bare_step(link, known, reason, self._explainer.conclusion(link)))
            supposed.update(_forced(link))
        return tuple(steps)

    def _bare_step(
        self, deduction: Deduction, known: Mapping[int, bool], reason: str, ending: str
    ) -> Step[C]:
        """Return a deduction as a `Step`, without `supposed`, `chain` or `breaks`.

        `known` holds the unopened cells that were decided before it, with True for a mine. The
        explanation is `reason` and then `ending`.
        """
        cell_at = self._board.cell
        forced = {cell_at(index): is_mine for index, is_mine in _forced(deduction).items()}
        sources = sorted(number.source for number in deduction.numbers)
        return Step(
            tactic=deduction.tactic,
            forced=FrozenByCell(forced),
            because=tuple(map(cell_at, sources)),
            evidence=frozenset(map(cell_at, self._evidence(deduction, known))),
            pattern=deduction.pattern,
            reason=reason,
            explanation=f"{reason} {ending}",
        )

    def _evidence(self, deduction: Deduction, known: Mapping[int, bool]) -> list[int]:
        """Return the cells of `known` that a deduction relies on. There, True means a mine."""
        if deduction.tactic is Tactic.MINE_COUNT:
            return list(known)
        evidence = []
        for number in deduction.numbers:
            evidence += [cell for cell in self._board.neighbors(number.source) if cell in known]
        if deduction.tactic is Tactic.FULL:
            # The number needs every cell that is not safe, whether that is a known mine or not.
            return [cell for cell in evidence if not known[cell]]
        return evidence


def _forced(deduction: Deduction) -> dict[int, bool]:
    """Return each decided cell with True for a mine, the safe cells first."""
    safe = dict.fromkeys(sorted(deduction.safe), False)
    mines = dict.fromkeys(sorted(deduction.mines), True)
    return safe | mines
