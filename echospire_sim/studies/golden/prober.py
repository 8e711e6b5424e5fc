"""`Prober`: a pack with the probes' fixtures added, and the means to play trials on it."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from echospire_sim.core import state
from echospire_sim.core.compiler.cache import as_argument, compiled
from echospire_sim.core.legal import list_actions
from echospire_sim.core.limits import MAX_DECK, MAX_NUMBER, NONE
from echospire_sim.core.rows import LogEvent
from echospire_sim.core.runtime.records import allocate, raw_bytes
from echospire_sim.core.step import start, step
from echospire_sim.core.vocabulary import NodeKind
from echospire_sim.errors import InputError
from echospire_sim.files.yaml_documents import read_yaml
from echospire_sim.game.setup import fill, hero_setup
from echospire_sim.ruleset.content import Content, id_hash
from echospire_sim.ruleset.schema.entries import KINDS
from echospire_sim.studies.golden.sample import TrialSample
from echospire_sim.studies.golden.trials import DealtLayer, ProbePlan, TrialLog, play_trials

FIXTURES = Path(__file__).with_name("fixtures.yaml")
PREFIX = "probe__"
MOST_DECISIONS = 5000
# An Anchor Rift with no mini-game: nothing happens there, and it counts towards no objective.
EMPTY_NODE = state.Node(kind=NodeKind.ANCHOR, content=NONE)
# The fixtures that mutate cards, and whether into legendary ones.
_MUTATING = {"twist": False, "mutate": False, "mutate_legendary": True}
# Fields that change no result.
_PROSE_FIELDS = {"name", "flavor", "story", "ending", "hint", "lesson", "prompts", "leader", "locked", "campaign"}
_EVENT, _LAYER = np.dtype(LogEvent), np.dtype(DealtLayer)


def _without_prose(data: Any) -> Any:
    """The designer chooses the names under `values`, `upgrade` and `deck`, and those are never prose."""
    if isinstance(data, dict):
        return {
            key: item if key in ("values", "upgrade", "deck") else _without_prose(item)
            for key, item in data.items()
            if key not in _PROSE_FIELDS
        }
    return [_without_prose(item) for item in data] if isinstance(data, list) else data


def deploying_card(construct: str) -> str:
    return f"{PREFIX}deploy_{construct}"[:64]


@cache
def _fixtures() -> dict[str, Any]:
    return dict(read_yaml(FIXTURES).data)


def _unnamed_moves(enemies: dict[str, Any]) -> dict[str, Any]:
    """A move's id is made from its name. Without one it goes by its place, and so survives a change of wording."""
    for enemy in enemies.values():
        for move in enemy["moves"]:
            for part in [move, *move.get("cycle", ())]:
                part.pop("name", None)
    return {key: {"moves": enemy["moves"]} for key, enemy in enemies.items()}


def _with_fixtures(original: Content) -> Content:
    data, turret = original.snapshot(), _fixtures()["cards"][f"{PREFIX}turret"]
    if taken := [f"{kind}.{key}" for kind in KINDS for key in data[kind] if key.startswith(PREFIX)]:
        raise InputError(f"{taken[0]}: the golden gate's own ids begin with '{PREFIX}'. Choose another id.")
    cards = {
        deploying_card(key): turret | {"effects": [{"do": "deploy", "construct": key}]} for key in data["constructs"]
    }
    # A pack may not mutate cards unless it has Anomalies to deal.
    dealt = {card.anomaly.legendary for card in original.pack.cards.values() if card.anomaly and card.anomaly.weight}
    cards |= {PREFIX + key: {"effects": []} for key, legendary in _MUTATING.items() if legendary not in dealt}
    try:
        return original.changed([_fixtures(), {"cards": cards, "enemies": _unnamed_moves(data["enemies"])}])
    except InputError as error:
        raise InputError(
            *error.problems, "The golden gate adds a few entries of its own. Make room for them."
        ) from None


class Prober:
    def __init__(self, original: Content, listed: Collection[str] = ()) -> None:
        """`listed` names the probes that the baselines hold, if there are baselines."""
        # The pack as it was written, and as it is played.
        self.original, self.pack, self.content = original, original.pack, _with_fixtures(original)
        data, self._listed = original.snapshot(), set(listed)
        self.entries = {kind: {key: _without_prose(entry) for key, entry in data[kind].items()} for kind in KINDS}
        self.rows = self.content.rows
        self.game, self._played = allocate(state.Game), allocate(TrialLog)
        self.game.logging = True

    @cached_property
    def _symbols(self) -> dict[str, list[int]]:
        owned = defaultdict(list)
        for number, symbol in enumerate(self.content.symbols):
            owned[symbol.partition(".")[0]].append(number)
        for key in self.pack.constructs:
            owned[key] += owned[deploying_card(key)]
        return owned

    def symbols(self, key: str) -> list[int]:
        """Of an entry and of its parts, such as its moves or its options."""
        return self._symbols[key]

    def baselined(self, kind: str) -> list[str]:
        """The ids that a probe may borrow from. An entry added since the baselines must not move other probes."""
        return [key for key in self.entries[kind] if not self._listed or f"{kind}.{key}" in self._listed]

    def words(self, kind: str, key: str) -> set[str]:
        """Every field, verb, id and name that an entry uses. No number is among them."""
        return set(re.findall(r"[a-z][a-z0-9_]*", json.dumps(self.entries[kind][key]).lower()))

    def read_names(self, kind: str, key: str) -> set[str]:
        """What its formulas read from a body, such as the `corrosion` of `target.corrosion`."""
        return set(re.findall(r"\.([a-z][a-z0-9_]*)", json.dumps(self.entries[kind][key]).lower()))

    def hero(self, deck: Sequence[str] = (), class_id: str | None = None, faction_id: str | None = None) -> state.Setup:
        """With these cards before any starter deck. A card is its id, with `+` after it for its upgrade."""
        setup = hero_setup(self.content, class_id, faction_id)
        rows = [self.rows["cards"][card.rstrip("+")] for card in deck]
        rows = [
            self.content.rules.cards[row].upgrade if card.endswith("+") else row
            for card, row in zip(deck, rows, strict=True)
        ]
        setup.deck_size = fill(setup.deck, [*rows, *(setup.deck[at] for at in range(setup.deck_size))][:MAX_DECK])
        setup.hp = setup.max_hp = setup.hp or 100
        return setup

    def unbeatable(self, quest: str = f"{PREFIX}road", difficulty: str = f"{PREFIX}calm", tier: int = 1) -> state.Setup:
        """A hero who wins every fight with one card."""
        setup = self.on_quest(self.hero([f"{PREFIX}finish"] * 5), quest, difficulty)
        setup.hp = setup.max_hp = MAX_NUMBER
        setup.tier = tier - 1
        return setup

    def on_quest(
        self, setup: state.Setup, quest: str = f"{PREFIX}road", difficulty: str = f"{PREFIX}calm"
    ) -> state.Setup:
        setup.quest, setup.difficulty = self.rows["quests"][quest], self.rows["difficulties"][difficulty]
        return setup

    def fight_node(self, encounter: str) -> state.Node:
        row = self.rows["encounters"][encounter]
        return state.Node(kind=self.content.rules.encounters[row].tier, content=row)

    def play(
        self, name: str, setup: state.Setup, trials: int, route: Sequence[state.Node] = (), **options: int
    ) -> TrialSample:
        """`name` fixes the seeds, and `options` are fields of `ProbePlan`. By default the route is travelled once."""
        defaults = {"decisions": MOST_DECISIONS, "visits": len(route), "least_deck": setup.deck_size, "aura": NONE}
        plan, played = ProbePlan(setup=setup, seed=id_hash(name), trials=trials, **defaults | options), self._played
        plan.route_length = fill(plan.route, list(route))
        engine = as_argument(start), as_argument(step), as_argument(list_actions)
        compiled(play_trials)(self.game, self.content.rules, plan, played, *engine)
        events = np.frombuffer(raw_bytes(played.events), _EVENT, played.event_count)
        layers = np.frombuffer(raw_bytes(played.layers), _LAYER, played.layer_count)
        return TrialSample(self.content, played.trials, played.decisions, played.actions, events, layers)
