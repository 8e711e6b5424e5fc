"""Loads a batch of cases, and sets what the checker says of each beside what the engine does."""

import json
from functools import cache
from itertools import product, zip_longest
from typing import NamedTuple

from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.sources import Source
from walk.boards import board_entries, boards
from walk.cases import Place, case_entries
from walk.play import Walk
from walk.world import WORLD

# A pack holds only so many entries of a kind.
_BATCHES = {"innate": 14, "ultimate": 14, "passive": 14, "service": 29, "success": 29, "failure": 29}


class Verdict(NamedTuple):
    place: Place
    effect: dict
    refused: bool
    warnings: tuple = ()
    has_effect: bool = False

    @property
    def word(self):
        if self.refused:
            return "refused"
        return [["silent", "works"], ["warned", "falsely warned"]][bool(self.warnings)][self.has_effect]

    def __str__(self):
        return f"{self.word}: {self.place.holder} {self.place.when} {json.dumps(self.effect)} {' '.join(self.warnings)}"


def judge(place, effects):
    effects = [effect for effect in effects if place.can_show(effect)]
    size = _BATCHES.get(place.holder, 250)
    for first in range(0, len(effects), size):
        yield from _judge_batch(place, {f"case_{at}": effect for at, effect in enumerate(effects[first:][:size])})


def _load(place, cases):
    entries = case_entries(place, "control", None)
    for key, effect in cases.items():
        entries |= case_entries(place, key, effect)
    for board in {board for effect in cases.values() for board in boards(place, effect)}:
        entries |= board_entries(place, board)
    pack = {section: dict(members) for section, members in WORLD.items()}
    pack["rules"]["reward_cards"] = int(place.when == "card_offered")
    for (kind, key), entry in entries.items():
        pack[kind][key] = entry
    return Content(Source.of(pack, "walk"))


def _judge_batch(place, cases):
    try:
        content = _load(place, cases)
    except InputError as error:
        refused = {problem.path[1] for problem in error.fields}
        assert refused <= cases.keys(), error
        yield from (Verdict(place, cases.pop(key), refused=True) for key in sorted(refused))
        content = _load(place, cases)
    said = {}
    for warning in content.warnings:
        said.setdefault(warning.path[1], []).append(warning.message)

    @cache
    def control(board, seed):
        return list(Walk(content, place, "control", board).sights(seed))

    def differs(key, board, seed):
        before = control(board, seed)
        return any(one != other for one, other in zip_longest(Walk(content, place, key, board).sights(seed), before))

    for key, effect in cases.items():
        tried = boards(place, effect)
        # A roll or a pick may fall on the one body or card where the effect does not tell.
        tries = product([1], tried[:: 1 + len(tried) // 8]) if key in said else product(range(1, 25), tried)
        has_effect = any(differs(key, board, seed) for seed, board in tries)
        yield Verdict(place, effect, False, tuple(said.get(key, ())), has_effect)
