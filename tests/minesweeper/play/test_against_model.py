"""`Minefield` beside a model that keeps plain sets and works everything out afresh."""

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from cluegrid import IllegalMoveError, Rules, Status
from cluegrid.minesweeper import Action, Cover, Move
from cluegrid.strategies import minefields, topologies
from tests import boards


@attrs.frozen
class Model:
    """Each move returns the next model, or None if it is forbidden."""

    topology: object
    rules: Rules
    mines: frozenset
    revealed: frozenset = frozenset()
    flags: frozenset = frozenset()

    def around(self, cell):
        return set(self.topology.neighbors(cell))

    def shown(self, cell):
        if cell in self.revealed:
            return Cover.MINE if cell in self.mines else len(self.around(cell) & self.mines)
        return Cover.FLAG if cell in self.flags else Cover.HIDDEN

    def view(self):
        return {cell: self.shown(cell) for cell in self.topology.cells()}

    def status(self):
        if self.revealed & self.mines:
            return Status.LOST
        cleared = self.revealed | self.mines == set(self.topology.cells())
        flagged = self.rules.win_by_flags and self.mines and self.flags == self.mines
        return Status.WON if cleared or flagged else Status.PLAYING

    def flags_left(self):
        left = len(self.mines - self.revealed) - len(self.flags)
        return max(left, 0) if self.rules.limit_flags else left

    def opened(self, cells):
        model = self
        for cell in cells:
            if model.shown(cell) is Cover.HIDDEN:
                model = attrs.evolve(model, revealed=model.revealed | {cell})
                if self.rules.cascade and model.shown(cell) == 0:
                    model = model.opened(self.around(cell))
        return model

    def reveal(self, cell):
        return self.opened([cell]) if self.shown(cell) is Cover.HIDDEN else None

    def flag(self, cell):
        if self.shown(cell) is Cover.HIDDEN and (self.flags_left() or not self.rules.limit_flags):
            return attrs.evolve(self, flags=self.flags | {cell})
        return None

    def unflag(self, cell):
        return attrs.evolve(self, flags=self.flags - {cell}) if cell in self.flags else None

    def chord(self, cell):
        if self.shown(cell) == len(self.around(cell) & self.flags):
            return self.opened(self.around(cell))
        return None


class Game(RuleBasedStateMachine):
    @initialize(
        field=minefields(topologies() | st.builds(boards.Ring, st.integers(3, 8)), fresh=True)
    )
    def start(self, field):
        self.cells, self.listed = list(field.view), 0
        self.snapshots = [(field, Model(field.topology, field.rules, field.mine_cells()))]

    def pick(self, data):
        """Mostly go on with the latest game that is still open, but also branch off."""
        playing = [pair for pair in self.snapshots if pair[1].status() is Status.PLAYING]
        return data.draw(st.sampled_from([playing[-1]] * 3 * len(playing) + self.snapshots))

    @rule(move=st.sampled_from(["reveal", "flag", "unflag", "chord"]), data=st.data())
    def play(self, move, data):
        field, model = self.pick(data)
        legal = [cell for cell in self.cells if getattr(model, move)(cell)]
        cell = data.draw(st.sampled_from(legal * len(self.cells) + self.cells * (len(legal) or 1)))
        expected = getattr(model, move)(cell) if model.status() is Status.PLAYING else None
        if expected is None:
            with pytest.raises(IllegalMoveError):
                field.play(Move(move, cell))
        else:
            assert field.play(Move(move, cell)) == getattr(field, move)(cell)
            self.snapshots.append((field.play(Move(move, cell)), expected))

    @rule(seed=st.integers(0, 9), data=st.data())
    def reshuffle(self, seed, data):
        field, model = self.pick(data)
        safe = data.draw(st.sampled_from(self.cells))
        if model.revealed or model.status() is not Status.PLAYING:
            with pytest.raises(IllegalMoveError):
                field.reshuffled(safe=[safe], seed=seed)
            return
        field = field.reshuffled(safe=[safe], seed=seed)
        assert len(field.mine_cells() - {safe}) == len(model.mines)
        self.snapshots.append((field, attrs.evolve(model, mines=field.mine_cells())))

    @invariant()
    def the_legal_moves_are_those_of_the_model(self):
        field, model = self.snapshots[-1]
        if len(self.snapshots) > self.listed:
            self.listed = len(self.snapshots)
            cells = self.cells if model.status() is Status.PLAYING else []
            legal = [Move(do, cell) for cell in cells for do in Action if getattr(model, do)(cell)]
            assert list(field.legal_moves()) == legal

    @invariant()
    def every_snapshot_still_matches_its_model(self):
        latest, latest_model = self.snapshots[-1]
        now = latest_model.view()
        for field, model in self.snapshots:
            then = model.view()
            assert dict(field.view) == dict(field.view.items()) == then
            assert (field.status, field.flags_left) == (model.status(), model.flags_left())
            assert field.mine_cells() == model.mines
            assert latest.changes_since(field) == dict(now.items() - then.items())
            assert (field == latest) == (model == latest_model)


TestGame = Game.TestCase
TestGame.settings = settings(max_examples=150, stateful_step_count=20)
