"""Plays the scripted run for one case, and tells what the player sees.

Statuses are not looked at. They count only by what they do to HP, Block, Energy and cards.
"""

import ctypes
import struct
from functools import cache

from echospire_sim.core import state
from echospire_sim.core.actions import action
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.limits import FIRST_CONSTRUCT, FIRST_ENEMY, HERO, MAX_BODIES
from echospire_sim.core.runtime.records import allocate, raw_bytes
from echospire_sim.core.step import start, step
from echospire_sim.core.vocabulary import Ability, Act, Decision, Keyword, Zone
from echospire_sim.game.setup import RunSpec, fill, run_setup

_action = getattr(action, "py_func", action)
_TARGETS = [_action(0, 0, target) for target in (HERO, FIRST_ENEMY, FIRST_ENEMY + 1, FIRST_CONSTRUCT + 1)]
_TARGETS += [_action(0, 0, FIRST_CONSTRUCT)]
_DONE = _action(Act.DONE, 0, 0)
# The kind that each layer's content comes from, and how the id of a case's own ends.
_LAYERS = {0: ("events", ""), 1: ("encounters", ""), 4: ("minigames", ""), 5: ("encounters", "_again")}


def _layout(record, count):
    """Reads a record's first fields, far faster than ctypes does."""
    codes = "".join(kind._type_ for _, kind in record._fields_[:count])
    return struct.Struct(f"{codes}{ctypes.sizeof(record) - struct.calcsize(codes)}x")


# A card's definition, keywords and cost, and a body's HP, maximum HP and Block.
_CARD, _BODY = _layout(state.CardInstance, 3), _layout(state.Body, 3)


@cache
def _record():
    return allocate(state.Game)


class Walk:
    def __init__(self, content, place, key, board):
        self.content, self.place, self.key, self.has_no_vip = content, place, key, board.causer == "no_vip"
        self.game, self.step = _record(), compiled(step)
        self.fight, self.progress = self.game.fight, self.game.run.progress
        self.board, self.hand = self.fight.board, raw_bytes(self.fight.piles[Zone.HAND])
        self.cards, self.bodies = raw_bytes(self.fight.cards), raw_bytes(self.fight.bodies)
        self.piles = [raw_bytes(pile) for pile in self.fight.piles]
        rows = content.rows["cards"]
        own = rows.get(key, -9)
        # The case's card and the control's are to look alike.
        self.alike = {own: -1, own + 1: -2}
        first = (
            ["build", key, "build_subject"] if key in content.rows["constructs"] else ["build", "build_subject", key]
        )
        self.opening = [rows[name] for name in [*first, "build_spare", "burn_spare", board.cause_id] if name in rows]
        self.closing = [rows[name] for name in ("rest", "tune", "drill", "burning_drill")]
        self.game.setup = self._setup(board)

    def _setup(self, board):
        rows, key = self.content.rows, self.key
        spec = [key if key in rows[kind] else usual for kind, usual in (("classes", "walker"), ("factions", "nobody"))]
        setup = run_setup(self.content, RunSpec(*spec, quest_id=key if key in rows["quests"] else None))
        setup.hp = 8000
        relics = ["dealer", *["builder"] * (key not in rows["constructs"]), board.cause_id, board.primer_id, key]
        # Of the relics that a hero starts with, the first is picked up last.
        relics = relics[::-1] if self.place.holder == "pickup" else relics
        setup.relic_count = fill(setup.relics, [rows["relics"][name] for name in relics if name in rows["relics"]])
        if key in rows["consumables"] or self.place.when == "consumable_used":
            used = rows["consumables"].get(key, rows["consumables"]["potion"])
            setup.consumable_count = fill(setup.consumables, [used] * 3)
        return setup

    def sights(self, seed):
        """What is seen at each decision that the script reaches."""
        compiled(start)(self.game, self.content.rules, seed)
        self._answer()
        while (decision := self.game.decision) != Decision.OVER:
            yield self._sight()
            if decision != Decision.PLAY:
                self._between_fights(decision)
            elif self.progress.layer == 5 and self.board.turn == 3:
                return
            else:
                yield from self._turn()
        yield self.game.ledger.run.outcome

    def _do(self, code):
        if self.place.when in ("card_mutated", "shuffled"):
            self._forget_order()
        done = self.step(self.game, self.content.rules, code)
        self._answer()
        return done

    def _forget_order(self):
        """Once unlike cards are in the draw pile, the order in which they are stored would change the draws."""
        if not self.board.known_top and not self.board.known_bottom:
            for pile in (self.fight.piles[Zone.DRAW], self.fight.piles[Zone.DISCARD]):
                pile.cards[: pile.count] = sorted(pile.cards[: pile.count], key=self._definition)

    def _definition(self, card):
        row = _CARD.unpack_from(self.cards, card * _CARD.size)[0]
        return self.alike.get(row, row)

    def _answer(self):
        while Decision.PICK_CARD <= self.game.decision <= Decision.PICK_OPTION:
            assert self.step(
                self.game, self.content.rules, Act.PICK | self.game.run.seed % self.game.work.pick.count << 8
            )

    def _try(self, kind, index):
        if self.game.decision == Decision.PLAY:
            any(self._do(kind | index << 8 | target) for target in _TARGETS)

    def _play(self, definitions):
        for wanted in definitions:
            for position, card in enumerate(self.hand[1 : 1 + self.hand[0]]):
                if _CARD.unpack_from(self.cards, card * _CARD.size)[0] == wanted:
                    self._try(Act.PLAY, position)
                    break

    def _turn(self):
        self._play(self.opening)
        self._try(Act.ABILITY, Ability.INNATE)
        if self.place.holder in ("ultimate", "passive") and self.board.turn > 1:
            self._try(Act.ABILITY, Ability[self.place.holder.upper()])
        if self.place.holder == "consumable" or self.place.when == "consumable_used":
            self._try(Act.USE, 0)
        self._play(self.closing if self.board.turn % 2 else self.closing[::-1])
        if self.game.decision == Decision.PLAY:
            yield self._sight()
            assert self._do(Act.END_TURN)

    def _between_fights(self, decision):
        rows = self.content.rows
        if decision == Decision.ROUTE:
            kind, ending = _LAYERS.get(self.progress.layer + 1, ("maps", ""))
            names = [self.key + ending]
            if self.progress.layer == 0 and self.has_no_vip:
                names = [f"{self.key}_again", "second"]
            if own := [rows[kind][name] for name in names if name in rows[kind]]:
                self.game.run.layers[self.progress.layer + 1].nodes[0].content = own[0]
            assert self._do(Act.TRAVEL)
        elif decision == Decision.MINIGAME:
            puzzle = self.progress.puzzle
            assert self._do(Act.TAP | (puzzle.answer[puzzle.position] ^ (self.place.holder == "failure")) << 8)
        elif not self._is_served(decision):
            assert self._do(_DONE)

    def _is_served(self, decision):
        if decision == Decision.SHOP and self.place.when == "card_sold":
            return self._do(Act.SELL)
        service = self.content.rows["services"].get("nap" if self.place.when == "service_taken" else self.key)
        return decision == Decision.SANCTUARY and service is not None and self._do(Act.TAKE | service << 8)

    def _sight(self):
        game, progress, board = self.game, self.progress, self.board
        deck = bytes(raw_bytes(game.run.deck)[: progress.deck_size * _CARD.size])
        run = (game.decision, progress.layer, progress.gold, progress.consumable_count, deck)
        if game.decision != Decision.PLAY:
            return *run, _BODY.unpack_from(self.bodies), game.decision == Decision.ROUTE and progress.revealed
        alive = [slot for slot in range(MAX_BODIES) if board.alive >> slot & 1]
        bodies = [_BODY.unpack_from(self.bodies, slot * _BODY.size) for slot in alive]
        return *run, alive, bodies, board.energy, board.known_top, board.known_bottom, self._piles()

    def _piles(self):
        """The order of a pile is hidden or means nothing, and so do the keywords that the rules keep for themselves."""
        cards = [
            (self.alike[card[0]], card[1] % Keyword.SPLICED, card[2]) if card[0] in self.alike else card
            for card in _CARD.iter_unpack(self.cards[: self.board.card_count * _CARD.size])
        ]
        return [sorted(map(cards.__getitem__, pile[1 : 1 + pile[0]])) for pile in self.piles]
