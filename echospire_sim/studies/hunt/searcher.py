"""Drives the compiled search for one pair and one form, and shrinks what it finds."""

import threading
from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple

from echospire_policies.registry import find_policy
from echospire_sim.core.compiler.cache import as_argument, compiled
from echospire_sim.core.limits import NONE
from echospire_sim.core.rng import mix, seed_stream
from echospire_sim.core.runtime.records import allocate, first, raw_bytes
from echospire_sim.core.state import Opponent
from echospire_sim.core.step import start, step
from echospire_sim.game.setup import fill
from echospire_sim.runner.player import check_wanted
from echospire_sim.runner.selection import DEFAULT_POLICY
from echospire_sim.studies.hunt.hill_climb import PATIENCE, UNTRIED, climb
from echospire_sim.studies.hunt.kinds import HuntKind
from echospire_sim.studies.hunt.records import LOOP_CARD_WEIGHT, MAX_KNOWN, GoalCriteria, HuntState
from echospire_sim.studies.hunt.search_space import Piece, SearchSpace
from echospire_sim.studies.hunt.trials import GOAL_SCORE, play_trial

# A piece that is in this many combos is set aside, so that the search goes on to others.
_MOST_USES = 4
# The fights for a first attempt to do without a piece. Most are plainly not needed.
_FIRST_FIGHTS = 8
# Sets of these sizes are tried this many times harder: they head the findings, and may hide a smaller one.
_WORTH_THOROUGH, _THOROUGH = range(4, 7), 6

Pieces = tuple[Piece, ...]


class Combo(NamedTuple):
    """Pieces, sorted, and a way to play them that worked."""

    pieces: Pieces
    # For each card and relic: its place in the build, which orders a hand and triggers, and its rank.
    roles: tuple[tuple[int, int], ...]
    # The record as bytes, which Ray can send.
    style: bytes
    encounter: str


class Searcher:
    def __init__(self, space: SearchSpace, form: HuntKind, key: int, stop: threading.Event) -> None:
        self.space, self.form, self.key, self.stop = space, form, key, stop
        self.matchups = space.matchups(form)
        self.hunt = hunt = allocate(HuntState)
        policy = find_policy(DEFAULT_POLICY)
        engine = as_argument(start), as_argument(step), policy.mind(space.content, space.setup)
        self._arguments = (hunt, space.rules, *engine, as_argument(policy.function))
        hunt.criteria = GoalCriteria(**{name: getattr(form, name) for name in GoalCriteria.__annotations__})
        seed_stream(hunt.stream, mix(key, 0))
        seed_stream(hunt.luck, mix(key, 1))
        self._fill_state()

    def _fill_state(self) -> None:
        hunt, space, rows = self.hunt, self.space, self.space.content.rows
        hunt.game.setup = space.setup
        setup = hunt.game.setup
        setup.quest, setup.difficulty, setup.tier, setup.extra_gold = NONE, NONE, 0, 0
        setup.faction = rows["factions"].get(space.faction_id or "", NONE)
        hunt.has_shops, hunt.starter_count = space.has_shops, fill(hunt.starters, space.starters)
        self.draw_from(space.stock)
        hunt.matchup_count = len(self.matchups)
        for number, (encounter, enemies) in enumerate(self.matchups):
            matchup = hunt.matchups[number]
            matchup.encounter = NONE if enemies else rows["encounters"][encounter]
            matchup.count = fill(matchup.opponents, [Opponent(unit=rows["enemies"][key], hp=hp) for key, hp in enemies])

    def draw_from(self, pieces: Container[Piece]) -> None:
        """New builds are made of these, as far as a run can hold them."""
        hunt, stock = self.hunt, [part for piece, part in self.space.stock.items() if piece in pieces]
        cards = [part for part in stock if not part.is_relic]
        likely = [part for part in cards if self.form.thins and self.space.could_loop(part.row)]
        hunt.card_count = fill(hunt.cards, cards + likely * (LOOP_CARD_WEIGHT - 1))
        hunt.relic_count = fill(hunt.relics, [part for part in stock if part.is_relic])

    def search(self, fights: int) -> tuple[list[Combo], int]:
        """What is found, and the fights played in looking. Those that shrink a combo are extra."""
        hunt, combos, uses, left = self.hunt, list[Combo](), Counter[Piece](), fights
        while self.matchups and left > 0 and hunt.known_count < MAX_KNOWN:
            hunt.frozen, hunt.matchup_frozen, hunt.stale = False, False, PATIENCE
            is_found, left = self._climb(left), hunt.left
            if is_found:
                combos.append(self.shrink(self.latest()))
                uses.update(set(combos[-1].pieces))
                overused = [(piece,) for piece in dict.fromkeys(combos[-1].pieces) if uses[piece] == _MOST_USES]
                for pieces in [combos[-1].pieces, *overused][: MAX_KNOWN - hunt.known_count]:
                    self._exclude(pieces)
        return combos, fights - left - hunt.skipped

    def _climb(self, fights: int) -> bool:
        self.hunt.left = fights
        while self.hunt.left > 0:
            check_wanted(self.stop)
            if compiled(climb)(*self._arguments):
                return True
        return False

    def _exclude(self, pieces: Pieces) -> None:
        known = self.hunt.known[self.hunt.known_count]
        known.pieces.count = fill(known.pieces.parts, self.space.parts(pieces) or [])
        known.matchup = next((self._matchup_number(piece.id) for piece in pieces if piece.kind == "encounter"), NONE)
        self.hunt.known_count += 1

    def _matchup_number(self, encounter: str) -> int:
        return next((number for number, matchup in enumerate(self.matchups) if matchup.encounter == encounter), 0)

    def latest(self) -> Combo:
        """The build that was last played."""
        build = self.hunt.build
        parts = enumerate(first(build.pieces.parts, build.pieces.count))
        placed = sorted((self.space.piece(part), (place, part.rank)) for place, part in parts)
        encounter = self.matchups[build.matchup].encounter
        named = [Piece("encounter", encounter)] if encounter and self.form.names_encounter else []
        pieces = (*(piece for piece, _ in placed), *named)
        return Combo(pieces, tuple(role for _, role in placed), bytes(raw_bytes(build.style)), encounter)

    def load(self, combo: Combo) -> bool:
        """Make a combo the build to play, if a run here could hold it."""
        parts, build = self.space.parts(combo.pieces), self.hunt.build
        if parts is None or not self.matchups:
            return False
        for place, ((_, rank), part) in enumerate(sorted(zip(combo.roles, parts, strict=True))):
            part.rank = rank
            build.pieces.parts[place] = part
        build.pieces.count, build.matchup = len(parts), self._matchup_number(combo.encounter)
        raw_bytes(build.style)[:] = combo.style
        return True

    def attempt(self, combo: Combo, fights: int | None = None, keeps_matchup: bool = False) -> Combo | None:
        """The same pieces with a way to play them that works here, looked for from the combo's own."""
        if not self.load(combo):
            return None
        hunt = self.hunt
        hunt.frozen, hunt.matchup_frozen = True, keeps_matchup or self.form.names_encounter
        hunt.best_score, hunt.stale = UNTRIED, 0
        return self.latest() if self._climb(fights or self.form.attempts) else None

    def shrink(self, combo: Combo) -> Combo:
        """A combo that was not seen to work with any piece, upgrade or splice less."""
        for fights in (_FIRST_FIGHTS, self.form.attempts, _THOROUGH * self.form.attempts):
            if fights > self.form.attempts and len(combo.pieces) not in _WORTH_THOROUGH:
                break
            while smaller := next(filter(None, (self.attempt(less, fights) for less in self._reduced(combo))), None):
                combo = smaller
        return combo

    def _reduced(self, combo: Combo) -> Iterator[Combo]:
        """The combo with one thing less, in every way. Relics come first, as a build is dealt many."""
        for place in reversed(range(len(combo.pieces))):
            piece, before, after = combo.pieces[place], combo.pieces[:place], combo.pieces[place + 1 :]
            if piece.kind == "encounter":
                if not self.matchups[0].encounter:
                    yield combo._replace(pieces=before + after, encounter="")
                continue
            yield combo._replace(pieces=before + after, roles=combo.roles[:place] + combo.roles[place + 1 :])
            for plainer in dict.fromkeys([piece._replace(splice=""), piece._replace(upgraded=False)]):
                if plainer != piece:
                    yield combo._replace(pieces=(*before, plainer, *after))

    def fight(self) -> bool:
        """Play the build once more, and say whether it reached the goal."""
        check_wanted(self.stop)
        return compiled(play_trial)(*self._arguments) == GOAL_SCORE
