"""`GameArrays`: many games from one set-up, stepped together and seen as numpy arrays."""

import mmap
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

import numpy as np
import numpy.typing as npt
from numpy.lib.recfunctions import structured_to_unstructured

from echospire_policies.delegation import Delegation
from echospire_policies.learned.inputs.numbering import number_inputs
from echospire_policies.learned.loading import load_encoding
from echospire_policies.mind import Mind
from echospire_policies.registry import PolicySpec, find_policy
from echospire_sim.core import state
from echospire_sim.core.actions import action_index, action_kind, action_target
from echospire_sim.core.compiler.cache import as_argument, compiled
from echospire_sim.core.limits import MAX_BODIES, NONE
from echospire_sim.core.runtime.records import AnyRecord, allocate, raw_bytes
from echospire_sim.errors import os_errors_as, quoted
from echospire_sim.formatting import listed
from echospire_sim.game.actions import describe
from echospire_sim.game.setup import fill
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.arrays.action_space import ACTION_CODES, TARGETS, action_name, is_action
from echospire_sim.runner.arrays.names import NODE_NAMES, SCREEN_NAMES, ObservationNames
from echospire_sim.runner.arrays.observing import observe_one
from echospire_sim.runner.arrays.records import (
    Observer,
    ScreenInput,
    Seat,
    Seats,
    States,
    StepRow,
    StepRows,
)
from echospire_sim.runner.arrays.stepping import first_illegal, step_games

Arrays = dict[str, npt.NDArray[Any]]

_SEAT = np.dtype(Seat)


@dataclass(frozen=True)
class ArraySettings:
    """All that gives a learner's arrays their meaning."""

    content: Content
    setup: state.Setup
    names: ObservationNames
    forecasts: bool
    delegation: Delegation

    @property
    def delegate(self) -> PolicySpec:
        """With nothing delegated, it is one that costs nothing to load."""
        return find_policy(self.delegation.policy if self.delegation.kinds else "random")

    def observer(self) -> Observer:
        content, observer = self.content, allocate(Observer)
        columns = {name: place for place, name in enumerate(self.names["state"])}
        subjects = {name: place for place, name in enumerate(self.names["subjects"])}
        load_encoding(observer.learned, content)
        observer.setup, observer.delegated = self.setup, self.delegation.mask
        observer.forecasts, observer.width = self.forecasts, len(columns)
        keys = list(number_inputs(content).keys)
        keys[ScreenInput.ALLOWANCE : ScreenInput.ALLOWANCE + len(SCREEN_NAMES)] = SCREEN_NAMES
        fill(observer.columns, [columns.get(key, NONE) for key in keys])
        fill(observer.subjects, [subjects.get(key + mark, 0) for key in content.symbols for mark in ("", "+")])
        fill(observer.node_subjects, [subjects.get(key, 0) for key in NODE_NAMES])
        fill(observer.codes, ACTION_CODES)
        for number, code in enumerate(ACTION_CODES):
            observer.first_actions[action_kind(code) * MAX_BODIES + action_target(code)] = number - action_index(code)
        for row, slot in enumerate(TARGETS):
            observer.target_rows[slot] = row
        return observer


def _start_of(cls: type[AnyRecord], memory: npt.NDArray[Any]) -> AnyRecord:
    """A record with room for the most games, over only as much memory as is used."""
    struct: Any = cls
    made: AnyRecord = struct.from_address(memory.ctypes.data)
    vars(made)["memory"] = memory
    return made


class GameArrays:
    """Write a command and an action for each game into `steps`, and call a `stepper`. It rewrites the arrays."""

    def __init__(self, settings: ArraySettings, count: int) -> None:
        self.settings, self.count = settings, count
        with os_errors_as(f"{count:,} games do not fit", "Each reserves about 1 MB of memory."):
            memory = np.frombuffer(mmap.mmap(-1, count * _SEAT.itemsize, access=mmap.ACCESS_COPY), _SEAT)
        states = np.zeros((count, len(settings.names["state"])), np.float32)
        self._seats, self._states = _start_of(Seats, memory), _start_of(States, states)
        self._steps, self._first_illegal = allocate(StepRows), compiled(first_illegal)

        seen = memory["observation"]
        self.masks = seen["mask"]
        self.observations: Arrays = {
            "state": states,
            "subjects": seen["subjects"],
            "costs": seen["costs"],
            "targets": structured_to_unstructured(seen["targets"]),
        }
        if settings.forecasts:
            self.observations["forecasts"] = structured_to_unstructured(seen["forecasts"])
        for array in (*self.observations.values(), self.masks):
            # Only what was written is wiped, so anything else written here would stay.
            array.flags.writeable = False
        rows = np.frombuffer(raw_bytes(self._steps), np.dtype(StepRow), count)
        self.steps: Arrays = {name: rows[name] for name in StepRow.__annotations__}

    def __reduce__(self) -> NoReturn:
        raise TypeError("An environment cannot be copied or pickled. To look ahead, use Game.copy().")

    def stepper(self, games: range, mind: Mind | None = None) -> partial[None]:
        """For one thread. `mind` is the delegate's."""
        settings, delegate = self.settings, self.settings.delegate
        players = mind or delegate.mind(settings.content, settings.setup), as_argument(delegate.function)
        shared = self._seats, self._states, self._steps, settings.content.rules
        return partial(compiled(step_games), *shared, settings.observer(), *players, games.start, games.stop)

    def onlooker(self, game: state.Game) -> partial[None]:
        """Writes the first row from a game that is stepped elsewhere."""
        seen, rules = self._seats.of[0].observation, self.settings.content.rules
        return partial(compiled(observe_one), game, rules, self.settings.observer(), seen, self._states)

    def game(self, place: int) -> state.Game:
        return self._seats.of[place].game

    def first_illegal(self) -> int:
        """The first game whose action is not among its legal ones, or NONE. Only those that are to act count."""
        return self._first_illegal(self._seats, self._steps, self.count)

    def named(self, place: int, number: int, game: state.Game | None = None) -> str:
        """With the id that it is about, if it is legal."""
        name, game = action_name(number), game or self.game(place)
        subject = self.masks[place, number] and describe(game, self.settings.content, ACTION_CODES[number]).subject
        return f"{name} ({subject})" if subject else name

    def refusal(self, place: int, number: Any, game: state.Game | None = None) -> str:
        """For a message, after `action`."""
        what = f"{quoted(number)} is not an action"
        if is_action(number):
            what = f"{int(number)}, {action_name(number)}, is not legal now"
        legal = [f"{one}: {self.named(place, one, game)}" for one in np.flatnonzero(self.masks[place]).tolist()]
        return f"{what}. The legal actions are {listed(legal)}."
