"""`Game`: one run or fight, a step at a time, on the same core that sweeps use."""

import time
from collections.abc import Callable, Iterable
from numbers import Integral
from pathlib import Path
from typing import Any

from echospire_sim.core import state
from echospire_sim.core.compiler.cache import compile_missing, compiled, engine_hash
from echospire_sim.core.legal import list_actions
from echospire_sim.core.limits import HERO
from echospire_sim.core.lookahead import redeal
from echospire_sim.core.rng import seed_stream
from echospire_sim.core.runtime.records import first, raw_bytes
from echospire_sim.core.step import start, step
from echospire_sim.core.vocabulary import Decision
from echospire_sim.errors import InputError, quoted
from echospire_sim.game import events
from echospire_sim.game.actions import Action, describe, listed
from echospire_sim.game.previews import forecast_action
from echospire_sim.game.saves import format as saves
from echospire_sim.game.saves.named_state import STATE_BYTES, blank_record, named_state, numbering, record_from
from echospire_sim.game.seeds import fresh_seed, parse_seed
from echospire_sim.game.setup import RunSpec, checked_spec, run_setup
from echospire_sim.game.summary import outcome_of, summarise
from echospire_sim.game.view import View, Viewer
from echospire_sim.ruleset.content import Content, load_content, shared_content
from echospire_sim.ruleset.loading.players import SHIPPED_PLAYERS
from echospire_sim.ruleset.schema.entries import NO_FACTION

ENTRY_KERNELS: tuple[Callable[..., object], ...] = (start, step, list_actions, forecast_action, redeal)


def load_engine() -> None:
    """Now, and not when the first game needs it. The first time, it has to be compiled."""
    compile_missing(ENTRY_KERNELS)
    for kernel in ENTRY_KERNELS:
        compiled(kernel)


class IllegalActionError(InputError):
    """The game did not take an action, and is unchanged."""


def _build(content: Content) -> tuple[str, str]:
    """All that gives a pickled state and its packed events their meaning."""
    return engine_hash(), numbering(content)


class Game:
    """One run, played a decision at a time. Start one with `Game.new`, or open a save with `Game.load`."""

    def __init__(self, content: Content, setup: state.Setup, seed: int | str, spec: RunSpec | None = None) -> None:
        record = blank_record()
        record.setup, record.logging = setup, True
        self._attach(content, record, spec, [], [])
        compiled(start)(self.record, self._rules, parse_seed(seed))
        self._keep_events()

    @classmethod
    def new(
        cls,
        class_id: str,
        faction_id: str = NO_FACTION,
        seed: int | str | None = None,
        *,
        difficulty: str | None = None,
        quest: str | None = None,
        tier: int = 1,
        unlocks: str | Iterable[str] = (),
        content: Content | str | Path | None = None,
    ) -> "Game":
        """Start a run, and stop at its first decision.

        - `class_id`, `faction_id`: the hero. A pack with no factions needs only the class.
        - `seed`: a number or a `SPIRE-` code. The default is a random one.
        - `difficulty`, `quest`: the defaults are the pack's.
        - `tier`: the tier of a quest that has them, counted from 1.
        - `unlocks`: the unlocks that the hero starts with.
        - `content`: a pack's folder or a `Content`. The default is the shipped game.
        """
        loaded = load_content(content)
        held = (unlocks,) if isinstance(unlocks, str) else tuple(unlocks)
        spec = checked_spec(loaded, RunSpec(class_id, faction_id, difficulty, quest, tier, held))
        return cls.of(loaded, spec, seed)

    @classmethod
    def of(cls, content: Content, spec: RunSpec, seed: int | str | None) -> "Game":
        """From a spec that has been checked."""
        return cls(content, run_setup(content, spec), fresh_seed() if seed is None else seed, spec)

    @classmethod
    def at(
        cls, content: Content, record: state.Game, spec: RunSpec | None, codes: list[int], earlier: list[events.Event]
    ) -> "Game":
        """A game that goes on from a record, which those actions and events led to."""
        game = object.__new__(cls)
        game._attach(content, record, spec, codes, earlier)
        return game

    @classmethod
    def load(cls, save: str | bytes, *, players: Content | str | Path | None = None) -> "Game":
        """Open a save. Every part of it is checked, and an `InputError` names any that is unsound.

        - `save`: the text that `save()` gave.
        - `players`: the pack whose weights `win_chance` is to use, since a save holds none.
        """
        source = None if players is None else load_content(players).player_source or SHIPPED_PLAYERS
        return cls.resumed(saves.open_save(save, source))

    @classmethod
    def resumed(cls, save: saves.OpenedSave) -> "Game":
        content, played = save.content, save.played
        if save.record is None:
            return cls.replayed(content, played)
        return cls.at(content, save.record, played.spec(content), played.codes(), save.events)

    @classmethod
    def replayed(cls, content: Content, played: saves.Playthrough) -> "Game":
        """Take a save's actions again, and check that they lead where it says."""
        if len(played.actions) > saves.MAX_ACTIONS:
            raise InputError(f"save: actions: has more than the {saves.MAX_ACTIONS:,} that can be played again.")
        game = cls.of(content, played.spec(content), played.seed)
        other_rules = "It was played under other rules, or has been edited."
        logged = 0
        for number, code in enumerate(played.codes()):
            try:
                game.step(code)
            except IllegalActionError:
                written = quoted(played.actions[number])
                raise InputError(f"save: actions[{number}], {written}, is not legal. {other_rules}") from None
            if (logged := logged + game.record.log.count) > saves.MAX_REPLAYED_EVENTS:
                raise InputError(f"save: actions: cause over {saves.MAX_REPLAYED_EVENTS:,} events, which is the limit.")
        if saves.reached(game.record) != played.reached:
            raise InputError(f"save: its actions do not lead to where it says that they did. {other_rules}")
        return game

    def save(self) -> str:
        """JSON that holds the run, its content and its transcript so far, with all that is hidden."""
        return saves.save_text(self)

    def _attach(
        self, content: Content, record: state.Game, spec: RunSpec | None, codes: list[int], earlier: list[events.Event]
    ) -> None:
        self.content, self.spec = content, spec
        # Of the actions taken so far.
        self.codes = codes
        # The core's own state, hidden parts included. A policy or a client is given `view()` instead.
        self.record = record
        self._rules, self._earlier = content.rules, earlier
        self._history: list[bytes] = []
        self._log, self._log_bytes = record.log, raw_bytes(record.log.events)
        self._step, self._list_actions = compiled(step), compiled(list_actions)
        self._actions: list[Action] | None = None
        self._began = self._last_step = time.monotonic()

    def _keep_events(self) -> None:
        self._history.append(bytes(self._log_bytes[: self._log.count * events.EVENT_BYTES]))
        self._actions, self._last_step = None, time.monotonic()

    @property
    def seed(self) -> int:
        """The run's seed, as a number."""
        return self.record.run.seed

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.record.decision == Decision.OVER

    @property
    def outcome(self) -> str | None:
        """`win`, `death`, `stall`, `loop` or `overflow` once the game is over, and None until then."""
        return outcome_of(self.record)

    def actions(self) -> list[Action]:
        """Every legal action. Ending the turn, skipping or leaving comes last."""
        if self._actions is None:
            record = self.record
            codes = first(record.scratch.actions, self._list_actions(record, self._rules))
            self._actions = [describe(record, self.content, code) for code in codes]
        return list(self._actions)

    def step(self, action: Action | int) -> None:
        """Take one of `actions()`, or its code, and play on to the next decision."""
        if isinstance(action, Action):
            # An action kept from an earlier decision may share its code with another that is legal now.
            code = action.code if action in (self._actions or self.actions()) else -1
        else:
            code = int(action) if isinstance(action, Integral) and 0 <= action < 2**31 else -1
        if not self._step(self.record, self._rules, code):
            legal = listed(self.actions()) or "none, as the game is over"
            raise IllegalActionError(f"'{action}' is not legal now. The legal actions are: {legal}.")
        self.codes.append(code)
        self._keep_events()

    def view(self) -> View:
        """All that the player can see, as plain data."""
        return Viewer(self.record, self.content).view()

    def win_chance(self, level: str = "regular") -> float:
        """The chance that `novice`, `regular` or `expert` wins from here, judged on what the player can see."""
        from echospire_policies.learned.loading import chance_of_winning

        return chance_of_winning(self.content, self.record, level)

    def summary(self) -> View:
        """The end screen: the run's figures so far, its seed, and what it has earned."""
        return summarise(self.record, self.content) | {"seconds": self._last_step - self._began}

    @property
    def last_events(self) -> list[events.Event]:
        """What happened as a result of the last action."""
        return events.decode(b"".join(self._history[-1:]), self.content)

    def events_by_step(self) -> list[list[events.Event]]:
        """Since this object was made. Those of a new game begin with what came before its first decision."""
        return [events.decode(packed, self.content) for packed in self._history]

    @property
    def events(self) -> list[events.Event]:
        """Everything that has happened since the start."""
        return self._earlier + events.decode(b"".join(self._history), self.content)

    def transcript(self) -> str:
        """All the events so far, as lines of text."""
        return "\n".join(events.transcript(self.events, self.content.names))

    def copy(self) -> "Game":
        """An independent game in the same state, with the same future."""
        record = blank_record()
        raw_bytes(record)[:STATE_BYTES] = self.state_bytes()
        twin = Game.at(self.content, record, self.spec, list(self.codes), self._earlier)
        twin._history = list(self._history)
        twin._began, twin._last_step = self._began, self._last_step
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {
            "build": _build(self.content),
            "snapshot": self.content.snapshot_json,
            "players": self.content.player_source,
            "state": named_state(self.record),
            "past": (self.spec, self.codes, self._earlier),
            "history": self._history,
            "seconds": self._last_step - self._began,
        }

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        content = shared_content(pickled["snapshot"], pickled["players"])
        record = record_from(pickled["state"])
        if record is None or pickled["build"] != _build(content):
            raise InputError("This game was pickled by another release. To keep a run for longer, use Game.save().")
        self._attach(content, record, *pickled["past"])
        self._history = pickled["history"]
        self._began -= pickled["seconds"]

    def redealt(self, seed: int | str) -> "Game":
        """A copy that looks the same to the player, with all that is hidden dealt again from `seed`."""
        twin, stream = self.copy(), state.Stream()
        seed_stream(stream, parse_seed(seed))
        compiled(redeal)(twin.record, self._rules, stream)
        return twin

    def state_bytes(self) -> memoryview:
        return raw_bytes(self.record)[:STATE_BYTES]

    def __repr__(self) -> str:
        hero = self.record.fight.bodies[HERO]
        doing = self.outcome or Decision(self.record.decision).word
        return f"<Game: {doing}, depth {self.record.run.progress.depth}, {hero.hp}/{hero.max_hp} HP>"
