"""`SearchSpace`: what a run of one pair can come to hold, and whom it can meet. Both are read from compiled content."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from functools import cached_property, partial
from typing import NamedTuple

from echospire_sim.core import state
from echospire_sim.core.groups import DRAFTED_RARITIES, FIGHT_NODES
from echospire_sim.core.limits import FIRST_ENEMY, MAX_DECK, MAX_NUMBER, NONE
from echospire_sim.core.run.shop import takes_splice
from echospire_sim.core.run.start import pair_index
from echospire_sim.core.run.travel import start_scaled_fight
from echospire_sim.core.runtime.records import first
from echospire_sim.core.tables import EffectRow, Span
from echospire_sim.core.vocabulary import CardType, Keyword, NodeKind, Splice, Verb, Zone
from echospire_sim.game.setup import RunSpec, run_setup
from echospire_sim.ruleset.compile.writer import pool_items
from echospire_sim.ruleset.content import Content
from echospire_sim.studies.hunt.kinds import FORTRESS, KILL, HuntKind
from echospire_sim.studies.hunt.piece_sets import PieceRecord
from echospire_sim.studies.hunt.records import HuntGoal

TARGET = "hunt_target"
# It strikes, so that what answers a hit is tried too.
TARGET_PATCH = {
    "enemies": {TARGET: {"name": "Target", "hp": MAX_NUMBER, "moves": [{"effects": [{"do": "damage", "amount": 1}]}]}}
}
_PLAIN_VERBS = (Verb.DAMAGE, Verb.BLOCK, Verb.STATUS, Verb.HEAL, Verb.REMOVE_STATUS)


class Piece(NamedTuple):
    """A card, a relic, or an encounter without which a finding does not happen."""

    kind: str
    id: str
    upgraded: bool = False
    splice: str = ""

    def __str__(self) -> str:
        """A card as a scenario's deck has it."""
        return self.id + "+" * self.upgraded + f"/{self.splice}" * bool(self.splice)


class Matchup(NamedTuple):
    # Empty for the plain target.
    encounter: str
    # Each enemy and its HP; with none, the encounter is fought as it is written.
    enemies: tuple[tuple[str, int], ...] = ()


class SearchSpace:
    def __init__(self, content: Content, spec: RunSpec, to_first_boss: bool = False) -> None:
        self.content, self.rules, self.spec = content, content.rules, spec
        self.setup, self._items = run_setup(content, spec), partial(pool_items, content.rules)
        self.starters = first(self.setup.deck, self.setup.deck_size)
        quest = self.rules.quests[self.setup.quest]
        self.faction_id = spec.faction_id if quest.lends_passive else None
        self.has_shops = False
        self.cards: set[int] = set()
        self.relics: set[int] = set()
        # The plan of the realm in which each encounter can first be met.
        self._met: dict[int, int] = {}
        self._seen: set[int] = set()
        realms = 0
        while realms < quest.realms.end - quest.realms.first and not (to_first_boss and self._bosses()):
            for plan in self._items(self.rules.legs[quest.realms.first + realms]):
                self._plan = plan
                self._visit_realm(plan)
            realms += 1
        for objective in range(quest.objectives.first, quest.objectives.end):
            self._visit(self.rules.objectives[objective].missed)
        self._visit_pools(realms)

    def _visit_realm(self, number: int) -> None:
        rules, plan = self.rules, self.rules.realms[number]
        nodes = {(NodeKind.ANOMALY.value, story) for story in self._items(plan.transit)}
        if plan.anchor.end:
            nodes |= {(NodeKind.ANCHOR, game) for game in self._items(plan.contents[NodeKind.ANCHOR])}
        for layer in (rules.layers[row] for row in range(plan.layers.first, plan.layers.end)):
            for kind in self._items(layer.kinds):
                self.has_shops |= kind == NodeKind.SHOP
                contents = self._items(plan.contents[kind]) if layer.content == NONE else [layer.content]
                nodes |= {(kind, item) for item in contents}
            for card in self._items(layer.stock):
                self._gain_card(card)
            self._gain_relic(layer.relic)
        for kind, item in sorted(nodes):
            if kind in FIGHT_NODES:
                self._meet(item)
            elif kind == NodeKind.ANOMALY:
                self._visit(rules.stories[item].effects)
            elif kind == NodeKind.ANCHOR:
                self._visit(rules.minigames[item].success)
                self._visit(rules.minigames[item].failure)

    def _visit_pools(self, realms: int) -> None:
        pair = self.rules.pairs[pair_index(self.setup.hero_class, self.setup.faction)]
        for rarity in DRAFTED_RARITIES:
            for card in self._items(pair.cards[rarity]):
                if self.rules.cards[card].first_realm < realms:
                    self._gain_card(card)
            for relic in self._items(pair.relics[rarity]):
                self._gain_relic(relic)
            for consumable in self._items(pair.consumables[rarity]):
                self._visit(self.rules.abilities[consumable].effects)
        for relic in first(self.setup.relics, self.setup.relic_count):
            self._gain_relic(relic)
        for service in self._items(pair.services):
            self._visit(self.rules.options[service].effects)
        for card in self.starters:
            self._visit(self.rules.cards[card].effects)

    def _meet(self, encounter: int) -> None:
        self._met.setdefault(encounter, self._plan)
        self._visit(self.rules.encounters[encounter].penalty)

    def _gain_card(self, card: int) -> None:
        self.cards.add(card)
        self._visit(self.rules.cards[card].effects)

    def _gain_relic(self, relic: int) -> None:
        if relic != NONE:
            self.relics.add(relic)
            self._visit(self.rules.auras[relic].on_pickup)
            self._visit_aura(relic)

    def _visit_aura(self, aura: int) -> None:
        triggers = self.rules.auras[aura].triggers
        for row in range(triggers.first, triggers.end):
            self._visit(self.rules.triggers[row].effects)

    def _visit(self, effects: Span) -> None:
        """Take whatever these effects can give for the rest of the run."""
        for row in range(effects.first, effects.end):
            if row not in self._seen:
                self._seen.add(row)
                self._follow(self.rules.effects[row])

    def _follow(self, effect: EffectRow) -> None:
        if effect.verb == Verb.CREATE and effect.into == Zone.DECK and effect.subject != NONE:
            self._gain_card(effect.subject)
        elif effect.verb == Verb.RELIC:
            self._gain_relic(effect.subject)
        elif effect.verb == Verb.STATUS:
            self._visit_aura(effect.subject)
        elif effect.verb == Verb.FIGHT:
            self._meet(effect.subject)
        elif effect.verb == Verb.CHOOSE:
            for option in range(effect.subject, effect.subject + effect.options):
                self._visit(self.rules.options[option].effects)

    @cached_property
    def stock(self) -> dict[Piece, PieceRecord]:
        """Every card and relic that a run can hold, with no upgrade or splice."""
        symbols, dealt = self.content.symbols, Counter(self.starters)
        stock = {}
        for row in sorted(self.cards | dealt.keys()):
            card = self.rules.cards[row]
            is_unique = bool(card.keywords & Keyword.UNIQUE)
            is_starter = row in dealt and (is_unique or row not in self.cards)
            most = dealt[row] if is_starter else 1 if is_unique else MAX_DECK
            stock[Piece("card", symbols[card.symbol])] = PieceRecord(
                symbol=card.symbol, row=row, most=most, is_starter=is_starter
            )
        for row in sorted(self.relics):
            symbol = self.rules.auras[row].symbol
            stock[Piece("relic", symbols[symbol])] = PieceRecord(symbol=symbol, row=row, most=1, is_relic=True)
        return stock

    def could_loop(self, card: int) -> bool:
        """Whether a card is free or does more than hit and guard, as most cards in a loop must."""
        play = self.rules.cards[card]
        verbs = {self.rules.effects[row].verb for row in range(play.effects.first, play.effects.end)}
        is_dead = play.type == CardType.SCAR and not verbs
        return not is_dead and (play.cost == 0 or not verbs.issubset(_PLAIN_VERBS))

    def parts(self, pieces: tuple[Piece, ...]) -> list[PieceRecord] | None:
        """The cards and relics among these pieces, or None if a run here could not bring them all together."""
        parts = []
        for piece in pieces:
            if piece.kind == "encounter":
                if self.content.rows["encounters"][piece.id] not in self._met:
                    return None
                continue
            plain = self.stock.get(Piece(piece.kind, piece.id))
            if plain is None or sum(other[:2] == piece[:2] for other in pieces) > plain.most:
                return None
            part = copy(plain)
            part.upgraded, part.splice = piece.upgraded, Splice[piece.splice.upper()] + 1 if piece.splice else 0
            if not self._takes_splice(part):
                return None
            parts.append(part)
        return parts

    def _takes_splice(self, part: PieceRecord) -> bool:
        if not part.splice:
            return True
        play = self.rules.cards[self.rules.cards[part.row].upgrade if part.upgraded else part.row]
        return self.has_shops and takes_splice(play, play.keywords, part.splice - 1)

    def piece(self, part: PieceRecord) -> Piece:
        splice = Splice(part.splice - 1).word if part.splice else ""
        return Piece("relic" if part.is_relic else "card", self.content.symbols[part.symbol], part.upgraded, splice)

    def _encounters(self) -> dict[str, int]:
        return {self.content.symbols[self.rules.encounters[row].symbol]: row for row in sorted(self._met)}

    def _bosses(self) -> dict[str, int]:
        return {key: row for key, row in self._encounters().items() if self.rules.encounters[row].tier == NodeKind.BOSS}

    def matchups(self, form: HuntKind) -> list[Matchup]:
        met, bosses = self._encounters(), self._bosses()
        if form.goal == HuntGoal.LOOP:
            return [Matchup("", ((TARGET, MAX_NUMBER),)), *map(self._unkillable, met)]
        if form == FORTRESS:
            return list(map(self._unkillable, bosses))
        if form == KILL:
            return [Matchup(key, tuple(self._scaled(key, row))) for key, row in bosses.items()]
        return list(map(Matchup, met))

    def _unkillable(self, key: str) -> Matchup:
        return Matchup(key, tuple((enemy, MAX_NUMBER) for enemy in self.content.pack.encounters[key].enemies))

    def _scaled(self, key: str, encounter: int) -> Iterator[tuple[str, int]]:
        """Its enemies, with the HP that the engine gives them where it is first met."""
        game = state.Game(setup=self.setup)
        game.run.progress.plan = self._met[encounter]
        start_scaled_fight(game, self.rules, encounter)
        for number, enemy in enumerate(self.content.pack.encounters[key].enemies):
            yield enemy, game.fight.bodies[FIRST_ENEMY + number].max_hp
