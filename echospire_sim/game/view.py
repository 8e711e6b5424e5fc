"""What a player can see of a game, as plain data. It holds no seed, no draw order and no fogged node."""

from collections.abc import Iterable
from typing import Any

from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.effects.forecast_notes import intent_of
from echospire_sim.core.forecast.dry_run import intended_victim
from echospire_sim.core.groups import FIGHT_NODES, WARE_DECISIONS
from echospire_sim.core.jit import bits
from echospire_sim.core.limits import CONSTRUCT_SLOTS, ENEMY_SLOTS, FIRST_CONSTRUCT, HERO, MAX_CARD_STATUSES, NONE, VIP
from echospire_sim.core.lookups import picked_card
from echospire_sim.core.run.inventory import item_symbol
from echospire_sim.core.run.shop import sale_price, splice_price
from echospire_sim.core.runtime.records import first
from echospire_sim.core.state import CardInstance, Game, Node
from echospire_sim.core.verbs.choices import offered_option
from echospire_sim.core.vocabulary import (
    Ability,
    Act,
    Decision,
    ItemKind,
    Keyword,
    NodeKind,
    Origin,
    Outcome,
    Riddle,
    Splice,
    Verb,
    Who,
    Zone,
)
from echospire_sim.game.events import body_label
from echospire_sim.game.previews import forecast_action, previews
from echospire_sim.game.summary import objectives
from echospire_sim.ruleset.content import Content

View = dict[str, Any]

_OPEN_PILES = (Zone.DISCARD, Zone.EXHAUST, Zone.ARCHIVE, Zone.BOARD)
_OWN_SIDE = (Who.SELF, Who.ALLIES, Who.RANDOM_ALLY)
_UNSHOWN = Keyword.UPGRADED | Keyword.SPLICED | Keyword.CONDITIONAL | Keyword.DEPLOYS | Keyword.CREDIT
_KEYWORDS = [(keyword.value, keyword.word) for keyword in Keyword if not keyword & _UNSHOWN]


class Viewer:
    def __init__(self, game: Game, content: Content) -> None:
        self.game, self.content, self.rules, self.symbols = game, content, content.rules, content.symbols
        self.fight, self.board, self.progress = game.fight, game.fight.board, game.run.progress

    def view(self) -> View:
        game, board = self.game, self.board
        outcome = game.ledger.run.outcome
        if board.alive & ENEMY_SLOTS:
            compiled(forecast_action)(game, self.rules, Act.END_TURN.value, 0, 0)
        return {
            "decision": Decision(game.decision).word,
            "outcome": None if outcome == Outcome.PLAYING else Outcome(outcome).word,
            "realm": self.progress.realm + 1,
            "depth": self.progress.depth,
            "turn": board.turn,
            "turn_limit": board.turn_limit or None,
            "hero": self._hero(),
            # The dead keep their places, so that a target's number does not change.
            "enemies": [self._enemy(slot) for slot in bits(board.spawned & ENEMY_SLOTS)],
            "constructs": [
                self._body(slot) | {"target": slot - FIRST_CONSTRUCT} for slot in bits(board.alive & CONSTRUCT_SLOTS)
            ],
            "vip": self._body(VIP) if board.spawned >> VIP & 1 else None,
            "piles": self._piles(),
            "previews": previews(game, self.rules) if game.decision == Decision.PLAY else None,
            "deck": [self._card(card) for card in first(game.run.deck, self.progress.deck_size)],
            "map": self._map() if game.setup.quest != NONE else None,
            "offer": self._offer(),
            "minigame": self.minigame() if game.decision == Decision.MINIGAME else None,
            "objectives": objectives(game, self.rules, self.symbols),
            "prompts": self._prompts(),
        }

    def _prompts(self) -> list[str]:
        """What a tutorial has to say at this turn of its fight."""
        progress, pack, quest_row = self.progress, self.content.pack, self.game.setup.quest
        # An ambush on the way to a node is not that node's fight.
        if quest_row == NONE or progress.layer == NONE or progress.in_transit or not self.board.active:
            return []
        leg = list(pack.quests.values())[quest_row].realms[progress.realm]
        prompts = pack.maps[leg.map].layers[progress.layer].prompts
        return [prompt.lesson for prompt in prompts or () if prompt.turn == self.board.turn]

    def _card(self, card: CardInstance) -> View:
        defined, index = self.rules.cards[card.definition], self.content.writer.index
        own = [tag for bit in bits(defined.tags) if (tag := index.card_tags[bit]) in index.rows["keywords"]]
        view = {
            "id": self.symbols[defined.symbol],
            "cost": card.cost,
            "upgraded": bool(card.keywords & Keyword.UPGRADED),
            "keywords": [word for bit, word in _KEYWORDS if card.keywords & bit] + own if card.keywords else own,
            "extra_damage": card.extra_damage,
        }
        if card.kinds[0]:
            held = zip(first(card.kinds, MAX_CARD_STATUSES), first(card.stacks, MAX_CARD_STATUSES), strict=True)
            shown = self._shown((self.rules.card_statuses[kind], stacks) for kind, stacks in held if kind and stacks)
            view |= {"statuses": shown} if shown else {}
        return view

    def _shown(self, held: Iterable[tuple[int, int]]) -> dict[str, int]:
        """From each status's row and stacks."""
        defined = ((self.rules.auras[row], stacks) for row, stacks in held)
        return {self.symbols[status.symbol]: stacks for status, stacks in defined if not status.is_hidden}

    def _ids(self, zone: Zone, having: int = 0) -> list[str]:
        pile = self.fight.piles[zone]
        cards = [self.fight.cards[index] for index in first(pile.cards, pile.count)]
        return [
            self.symbols[self.rules.cards[card.definition].symbol] for card in cards if card.keywords & having == having
        ]

    def _piles(self) -> View:
        hand, draw = self.fight.piles[Zone.HAND], self._ids(Zone.DRAW)[::-1]
        return {
            "hand": [self._card(self.fight.cards[index]) for index in first(hand.cards, hand.count)],
            "draw": sorted(draw),
            # In the order that they will be drawn.
            "draw_top": draw[: self.board.known_top],
            "draw_bottom": draw[len(draw) - self.board.known_bottom :],
            **{zone.word: self._ids(zone) for zone in _OPEN_PILES},
        }

    def upgraded(self) -> dict[str, list[str]]:
        """For a person's screen: which cards of each pile that is given by id are upgraded."""
        return {zone.word: sorted(self._ids(zone, Keyword.UPGRADED)) for zone in (Zone.DRAW, *_OPEN_PILES)}

    def _body(self, slot: int) -> View:
        body = self.fight.bodies[slot]
        symbol = 0 if slot == HERO else self.rules.units[body.unit].symbol
        statuses = self._shown((self.rules.slots[place], body.stacks[place]) for place in bits(body.held))
        for aura in first(self.fight.auras, self.fight.aura_count):
            defined = self.rules.auras[aura.definition]
            if aura.owner == slot and not (defined.is_relic or defined.is_inborn or defined.is_hidden):
                word = self.symbols[defined.symbol]
                statuses[word] = statuses.get(word, 0) + aura.stacks
        named = {"id": self.symbols[symbol]} if symbol else {}
        return named | {"hp": body.hp, "max_hp": body.max_hp, "block": body.block, "statuses": statuses}

    def _hero(self) -> View:
        progress, rules = self.progress, self.rules
        held = [rules.auras[aura.definition] for aura in first(self.fight.auras, self.fight.aura_count)]
        consumables = first(progress.consumables, progress.consumable_count)
        return self._body(HERO) | {
            "energy": self.board.energy,
            "hand": self._ids(Zone.HAND),
            "gold": progress.gold,
            "relics": [self.symbols[aura.symbol] for aura in held if aura.is_relic],
            "consumables": [self.symbols[rules.abilities[row].symbol] for row in consumables],
            "charge": self.fight.charge,
            "charge_needed": progress.hero_class.charge_needed,
            "cooldowns": {
                ability.word: max(0, self.board.ready_on_turn[ability] - self.board.turn)
                for ability in (Ability.INNATE, Ability.PASSIVE)
                if progress.abilities[ability] != NONE
            },
        }

    def _enemy(self, slot: int) -> View:
        body = self.fight.bodies[slot]
        if not self.board.alive >> slot & 1 or body.move == NONE:
            return self._body(slot) | {"intent": None}
        forecast = intent_of(self.game, slot)
        intent = {
            "move": self.symbols[self.rules.moves[body.move].symbol],
            "damage": forecast.damage + forecast.hp_loss,
            "hits": forecast.hits,
            "block": forecast.block,
            "target": "all" if forecast.area else body_label(intended_victim(self.game, slot)),
        }
        return self._body(slot) | {"intent": intent | self._move_statuses(body.move)}

    def _move_statuses(self, move: int) -> View:
        """The statuses that a move may give to its own side, and to the hero's."""
        span, statuses = self.rules.moves[move].effects, dict[str, list[str]](buffs=[], debuffs=[])
        for row in range(span.first, span.end):
            effect = self.rules.effects[row]
            side = statuses["buffs" if effect.to in _OWN_SIDE else "debuffs"]
            if effect.verb == Verb.STATUS and not self.rules.auras[effect.subject].is_hidden:
                side.append(self.symbols[self.rules.auras[effect.subject].symbol])
        return statuses

    def _node(self, node: Node) -> View | None:
        if not node.known:
            return None
        content = None
        if node.kind in FIGHT_NODES:
            content = self.symbols[self.rules.encounters[node.content].symbol]
        return {"kind": NodeKind(node.kind).word, "encounter": content, "links": list(bits(node.links))}

    def _map(self) -> View:
        progress = self.progress
        layers = first(self.game.run.layers, progress.layers_dealt)
        return {
            "realm": self.symbols[progress.realms_seen[progress.realm]] or None,
            "environments": [
                self.symbols[self.rules.auras[aura.definition].symbol]
                for aura in first(self.fight.auras, self.fight.aura_count)
                if aura.origin == Origin.ENVIRONMENT and self.rules.auras[aura.definition].is_inborn
            ],
            # The encounter, event or mini-game that the hero is at.
            "place": self.symbols[progress.place_symbol] or None,
            "layer": None if progress.layer == NONE else progress.layer,
            "lane": None if progress.layer == NONE else progress.lane,
            "revealed": progress.revealed,
            "layers": [[self._node(node) for node in first(layer.nodes, layer.width)] for layer in layers],
        }

    def minigame(self) -> View:
        puzzle = self.progress.puzzle
        minigame = self.rules.minigames[puzzle.minigame]
        names = [self.symbols[symbol] for symbol in first(minigame.slot_symbols, minigame.slots)]
        states = [
            "confirmed" if puzzle.confirmed >> slot & 1 else "locked" if puzzle.locked >> slot & 1 else "open"
            for slot in range(minigame.slots)
        ]
        is_pattern = minigame.riddle == Riddle.PATTERN
        return {
            "id": self.symbols[minigame.symbol],
            "turns_left": minigame.turns + 1 - puzzle.turn,
            "slots": dict(zip(names, states, strict=True)),
            "pattern": self.symbols[minigame.patterns[puzzle.pattern].symbol] if is_pattern else None,
            # The steps of a sequence that have been shown or found, and the slots seen to be wrong for the next.
            "found": [names[slot] for slot in first(puzzle.answer, puzzle.reached)],
            "ruled_out": [names[slot] for slot in bits(puzzle.ruled_out)],
            "position": puzzle.position,
        }

    def _offer(self) -> View | None:
        game, rules, pick = self.game, self.rules, self.game.work.pick
        if game.decision == Decision.PICK_CARD:
            effect = rules.effects[pick.row]
            return {
                "cause": self._cause(),
                "verb": Verb(effect.verb).word,
                "from": Zone(effect.zone).word,
                "into": Zone(effect.into).word if effect.verb in (Verb.MOVE, Verb.COPY) else None,
                "left": min(pick.left, pick.count),
                "items": [self._card(picked_card(game, rules, position)) for position in range(pick.count)],
            }
        if game.decision == Decision.PICK_OPTION:
            options = [offered_option(game, rules, position) for position in range(pick.count)]
            return {"cause": self._cause(), "items": [{"id": self.symbols[option.symbol]} for option in options]}
        if game.decision not in WARE_DECISIONS:
            return None
        items = [
            {
                "id": self.symbols[item_symbol(rules, ware.kind, ware.item)],
                "kind": ItemKind(ware.kind).word,
                "price": ware.price,
                "taken": ware.taken > 0,
            }
            for ware in first(game.run.wares, self.progress.ware_count)
        ]
        if game.decision == Decision.SHOP:
            return {"items": items} | self._trades()
        return {"items": items} | ({"points": self.progress.allowance} if game.decision == Decision.SANCTUARY else {})

    def _cause(self) -> str | None:
        """The card, ability, service or event that asks for a pick."""
        work = self.game.work
        return self.symbols[work.frames[work.depth - 1].cause] or None

    def _trades(self) -> View:
        return {
            "sales_left": self.progress.allowance,
            "sale_prices": [sale_price(self.game, self.rules, slot) for slot in range(self.progress.deck_size)],
            "splice_prices": {
                splice.word: splice_price(self.game, self.rules, splice) for splice in Splice if self.rules.has_splices
            },
        }
