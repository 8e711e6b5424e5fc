"""Drives the compiled search for one pair and one quarry, and shrinks what it catches."""

import threading
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from echospire_policies.registry import find_policy
from echospire_sim.core.compiler.cache import as_argument, compiled
from echospire_sim.core.limits import NONE
from echospire_sim.core.rng import mix, seed_stream
from echospire_sim.core.runtime.records import allocate, first, raw_bytes
from echospire_sim.core.state import Opponent
from echospire_sim.core.step import start, step
from echospire_sim.game.setup import fill
from echospire_sim.runner.player import StoppedError
from echospire_sim.runner.selection import DEFAULT_POLICY
from echospire_sim.studies.hunt.climb import PATIENCE, UNTRIED, climb
from echospire_sim.studies.hunt.grounds import Ground, Piece
from echospire_sim.studies.hunt.quarries import Quarry
from echospire_sim.studies.hunt.records import LIVELY_WEIGHT, MAX_KNOWN, Hunt, Terms
from echospire_sim.studies.hunt.trials import SHOWN, play_trial

# A piece that is in this many catches is set aside, so that the search goes on to others.
_WORN_OUT = 4
# The fights for a first attempt to do without a piece. Most are plainly not needed.
_GLANCE = 8
# Sets of these sizes are tried this many times harder: they head the findings, and may hide a smaller one.
_WORTH_THOROUGH, _THOROUGH = range(4, 7), 6

Pieces = tuple[Piece, ...]


class Catch(NamedTuple):
    """Pieces, sorted, and a way to play them that worked."""

    pieces: Pieces
    # For each card and relic: its place in the build, which orders a hand and triggers, and its rank.
    roles: tuple[tuple[int, int], ...]
    # The record as bytes, which Ray can send.
    pilot: bytes
    encounter: str


class Hunter:
    def __init__(self, ground: Ground, quarry: Quarry, key: int, stop: threading.Event) -> None:
        self.ground, self.quarry, self.stop = ground, quarry, stop
        self.oppositions = ground.oppositions(quarry)
        self.hunt = hunt = allocate(Hunt)
        policy = find_policy(DEFAULT_POLICY)
        engine = as_argument(start), as_argument(step), policy.mind(ground.content, ground.setup)
        self._arguments = (hunt, ground.rules, *engine, as_argument(policy.function))
        hunt.terms = Terms(**{name: getattr(quarry, name) for name in Terms.__annotations__})
        seed_stream(hunt.stream, mix(key, 0))
        seed_stream(hunt.luck, mix(key, 1))
        self._equip()

    def _equip(self) -> None:
        hunt, ground, rows = self.hunt, self.ground, self.ground.content.rows
        hunt.game.setup = ground.setup
        setup = hunt.game.setup
        setup.quest, setup.difficulty, setup.tier, setup.extra_gold = NONE, NONE, 0, 0
        setup.faction = rows["factions"].get(ground.faction_id or "", NONE)
        hunt.has_shops, hunt.starter_count = ground.has_shops, fill(hunt.starters, ground.starters)
        cards = [part for part in ground.stock.values() if not part.is_relic]
        lively = [part for part in cards if self.quarry.thins and ground.is_lively(part.row)]
        hunt.card_count = fill(hunt.cards, cards + lively * (LIVELY_WEIGHT - 1))
        hunt.relic_count = fill(hunt.relics, [part for part in ground.stock.values() if part.is_relic])
        hunt.foes_count = len(self.oppositions)
        for number, (encounter, enemies) in enumerate(self.oppositions):
            foes = hunt.all_foes[number]
            foes.encounter = NONE if enemies else rows["encounters"][encounter]
            foes.count = fill(foes.opponents, [Opponent(unit=rows["enemies"][key], hp=hp) for key, hp in enemies])

    def search(self, fights: int) -> tuple[list[Catch], int]:
        """What is caught, and the fights played in looking. Those that shrink a catch are extra."""
        hunt, catches, uses, left = self.hunt, list[Catch](), Counter[Piece](), fights
        while self.oppositions and left > 0 and hunt.known_count < MAX_KNOWN:
            hunt.frozen, hunt.foes_frozen, hunt.stale = False, False, PATIENCE
            is_caught, left = self._climb(left), hunt.left
            if is_caught:
                catches.append(self.shrink(self.latest()))
                uses.update(set(catches[-1].pieces))
                worn = [(piece,) for piece in dict.fromkeys(catches[-1].pieces) if uses[piece] == _WORN_OUT]
                for pieces in [catches[-1].pieces, *worn][: MAX_KNOWN - hunt.known_count]:
                    self._keep_apart(pieces)
        return catches, fights - left - hunt.skipped

    def _climb(self, fights: int) -> bool:
        self.hunt.left = fights
        while self.hunt.left > 0:
            if self.stop.is_set():
                raise StoppedError
            if compiled(climb)(*self._arguments):
                return True
        return False

    def _keep_apart(self, pieces: Pieces) -> None:
        known = self.hunt.known[self.hunt.known_count]
        known.kit.count = fill(known.kit.parts, self.ground.parts(pieces) or [])
        known.foes = next((self._foes_number(piece.id) for piece in pieces if piece.kind == "encounter"), NONE)
        self.hunt.known_count += 1

    def _foes_number(self, encounter: str) -> int:
        return next((number for number, foes in enumerate(self.oppositions) if foes.encounter == encounter), 0)

    def latest(self) -> Catch:
        """The build that was last played."""
        build = self.hunt.build
        parts = enumerate(first(build.kit.parts, build.kit.count))
        cast = sorted((self.ground.piece(part), (place, part.rank)) for place, part in parts)
        encounter = self.oppositions[build.foes].encounter
        named = [Piece("encounter", encounter)] if encounter and self.quarry.names_foes else []
        pieces = (*(piece for piece, _ in cast), *named)
        return Catch(pieces, tuple(role for _, role in cast), bytes(raw_bytes(build.pilot)), encounter)

    def take_up(self, catch: Catch) -> bool:
        """Make a catch the build to play, if a run here could hold it."""
        parts, build = self.ground.parts(catch.pieces), self.hunt.build
        if parts is None or not self.oppositions:
            return False
        for place, ((_, rank), part) in enumerate(sorted(zip(catch.roles, parts, strict=True))):
            part.rank = rank
            build.kit.parts[place] = part
        build.kit.count, build.foes = len(parts), self._foes_number(catch.encounter)
        raw_bytes(build.pilot)[:] = catch.pilot
        return True

    def attempt(self, catch: Catch, fights: int | None = None, keeps_foes: bool = False) -> Catch | None:
        """The same pieces with a way to play them that works here, looked for from the catch's own."""
        if not self.take_up(catch):
            return None
        hunt = self.hunt
        hunt.frozen, hunt.foes_frozen = True, keeps_foes or self.quarry.names_foes
        hunt.best_score, hunt.stale = UNTRIED, 0
        return self.latest() if self._climb(fights or self.quarry.attempts) else None

    def shrink(self, catch: Catch) -> Catch:
        """A catch that was not seen to work with any piece, upgrade or splice less."""
        for fights in (_GLANCE, self.quarry.attempts, _THOROUGH * self.quarry.attempts):
            if fights > self.quarry.attempts and len(catch.pieces) not in _WORTH_THOROUGH:
                break
            while smaller := next(filter(None, (self.attempt(less, fights) for less in self._lessened(catch))), None):
                catch = smaller
        return catch

    def _lessened(self, catch: Catch) -> Iterator[Catch]:
        """The catch with one thing less, in every way. Relics come first, as a build is dealt many."""
        for place in reversed(range(len(catch.pieces))):
            piece, before, after = catch.pieces[place], catch.pieces[:place], catch.pieces[place + 1 :]
            if piece.kind == "encounter":
                if not self.oppositions[0].encounter:
                    yield catch._replace(pieces=before + after, encounter="")
                continue
            yield catch._replace(pieces=before + after, roles=catch.roles[:place] + catch.roles[place + 1 :])
            for plainer in dict.fromkeys([piece._replace(splice=""), piece._replace(upgraded=False)]):
                if plainer != piece:
                    yield catch._replace(pieces=(*before, plainer, *after))

    def fight(self) -> bool:
        """Play the build once more, and say whether it reached the goal."""
        if self.stop.is_set():
            raise StoppedError
        return compiled(play_trial)(*self._arguments) == SHOWN
