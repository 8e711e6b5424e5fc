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
from echospire_sim.ruleset.schema.triggers import PRESETS
from echospire_sim.ruleset.schema.verbs import VERBS
from echospire_sim.studies.golden.sample import TrialSample
from echospire_sim.studies.golden.trials import VARIED_STATUSES, DealtLayer, ProbePlan, TrialLog, play_trials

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


def using_card(kind: str, key: str) -> str:
    """The fixture that deploys a Construct, has a keyword, or gives and takes a status."""
    return f"{PREFIX}{kind[0]}_{key}"[:64]


def _using_cards(original: Content) -> dict[str, Any]:
    pack, jab, guard = original.pack, *(_fixtures()["cards"][PREFIX + name] for name in ("jab", "guard"))
    cards = {using_card("keywords", key): jab | {"keywords": [key]} for key in pack.keywords}
    for key in pack.constructs:
        cards[using_card("constructs", key)] = guard | {"effects": [{"do": "deploy", "construct": key}]}
    for key, status in (dict.fromkeys(_fixtures()["statuses"]) | pack.statuses).items():
        of_card = status is not None and status.owner == "card"
        at = {"status": key} | ({} if of_card else {"to": "all_enemies" if status and status.debuff else "hero"})
        # A few, or now and then more than any cap.
        gain = at | {"do": "status", "amount": "roll(1, 4) + 2000 * (roll(1, 12) == 1)"}
        reading = [{"do": "block", "amount": f"this_card.{key}"}] * of_card
        effects = [gain, *reading, at | {"do": "remove_status", "amount": "roll(0, 3)"}]
        cards[using_card("statuses", key)] = guard | {"cost": 0, "effects": effects}
    return cards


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
    data = original.snapshot()
    if taken := [f"{kind}.{key}" for kind in KINDS for key in data[kind] if key.startswith(PREFIX)]:
        raise InputError(f"{taken[0]}: the golden gate's own ids begin with '{PREFIX}'. Choose another id.")
    cards = _using_cards(original)
    # A pack may not mutate cards unless it has Anomalies to deal.
    dealt = {card.anomaly.legendary for card in original.pack.cards.values() if card.anomaly and card.anomaly.weight}
    cards |= {PREFIX + key: {"effects": []} for key, legendary in _MUTATING.items() if legendary not in dealt}
    # A stand-in would give way to the fixtures.
    difficulties = {key: {"name": entry.name} for key, entry in original.pack.difficulties.items()}
    own = {"cards": cards, "enemies": _unnamed_moves(data["enemies"]), "difficulties": difficulties}
    try:
        return original.changed([_fixtures(), own])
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
        for kind in ("constructs", "keywords"):
            for key in self.entries[kind]:
                owned[key] += owned[using_card(kind, key)]
        return owned

    def symbols(self, key: str) -> list[int]:
        """Of an entry and of its parts, such as its moves or its options."""
        return self._symbols[key]

    def baselined(self, kind: str) -> list[str]:
        """The ids that a probe may borrow from. An entry added since the baselines must not move other probes."""
        return [key for key in self.entries[kind] if not self._listed or f"{kind}.{key}" in self._listed]

    def words(self, kind: str, key: str) -> set[str]:
        """Every field, verb, id and name that an entry uses. No number is among them."""
        written = set(re.findall(r"[a-z][a-z0-9_]*", json.dumps(self.entries[kind][key]).lower()))
        presets = [PRESETS[word] for word in written & PRESETS.keys()]
        implied = {str(VERBS[word].defaults.get("status", word)) for word in written & VERBS.keys()}
        return written | implied | {word for trigger, status, _ in presets for word in (trigger.word, status)}

    def statuses(self, words: set[str]) -> list[str]:
        """Those that bear on an entry with these words. With no others in play, an edit to one moves few probes."""
        own = self.pack.statuses
        primers = [key for key in self.baselined("statuses") if own[key].primes and "status_spent" in words]
        return [f"{PREFIX}edge", *sorted(key for key in {*primers, *words & own.keys()} if own[key].owner != "card")]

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

    def paired(self, setup: state.Setup) -> state.Setup:
        """A hero with no class or faction would be offered only neutral items, which may lack a rarity."""
        for class_id, faction_id in self.original.pairs()[:1]:
            setup.hero_class, setup.faction = self.rows["classes"][class_id], self.rows["factions"][faction_id]
        return setup

    def fight_node(self, encounter: str) -> state.Node:
        row = self.rows["encounters"][encounter]
        return state.Node(kind=self.content.rules.encounters[row].tier, content=row)

    def play(
        self,
        name: str,
        setup: state.Setup,
        trials: int,
        route: Sequence[state.Node] = (),
        statuses: Sequence[str] = (f"{PREFIX}edge",),
        **options: int,
    ) -> TrialSample:
        """`name` fixes the seeds, and `options` are fields of `ProbePlan`. By default the route is travelled once."""
        defaults = {"decisions": MOST_DECISIONS, "visits": len(route), "least_deck": setup.deck_size, "aura": NONE}
        plan, played = ProbePlan(setup=setup, seed=id_hash(name), trials=trials, **defaults | options), self._played
        plan.route_length = fill(plan.route, list(route))
        plan.status_count = fill(plan.statuses, [self.rows["statuses"][key] for key in statuses[:VARIED_STATUSES]])
        engine = as_argument(start), as_argument(step), as_argument(list_actions)
        compiled(play_trials)(self.game, self.content.rules, plan, played, *engine)
        events = np.frombuffer(raw_bytes(played.events), _EVENT, played.event_count)
        layers = np.frombuffer(raw_bytes(played.layers), _LAYER, played.layer_count)
        return TrialSample(self.content, played.trials, played.decisions, played.actions, events, layers)
