"""The fight: its board, bodies, cards and auras. A finished run's count too, since its view plays out the intents."""

from echospire_sim.core.combat.plays import can_act, card_in_hand, targets_for
from echospire_sim.core.combat.turns import is_decided
from echospire_sim.core.groups import MID_PLAY_STAGES
from echospire_sim.core.jit import bits
from echospire_sim.core.limits import (
    CONSTRUCT_SLOTS,
    ENEMY_SLOTS,
    FIRST_ENEMY,
    FIRST_GRAVE,
    HERO,
    NONE,
    STATUS_SLOTS,
    VIP,
)
from echospire_sim.core.lookups import PILES, occupied
from echospire_sim.core.runtime.records import first
from echospire_sim.core.state import Aura, CardInstance, Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision, Keyword, Origin, Stage, Zone
from echospire_sim.game.saves.checks.errors import require
from echospire_sim.ruleset.content import Content

# No effect grants these, so a card has them only if its definition does.
_PRINTED = Keyword.ANOMALY | Keyword.UPGRADED | Keyword.CONDITIONAL | Keyword.DEPLOYS | Keyword.CREDIT | Keyword.X_COST
_WHO_WAITS: dict[int, int] = {
    Stage.OPENING_CONSTRUCTS: CONSTRUCT_SLOTS,
    Stage.CLOSING_CONSTRUCTS: CONSTRUCT_SLOTS,
    Stage.ENEMIES: ENEMY_SLOTS,
    Stage.FIGHT_OVER: CONSTRUCT_SLOTS | ENEMY_SLOTS,
}


def check_fight(game: Game, content: Content) -> None:
    rules = content.rules
    _check_slots(game)
    for slot in bits(game.fight.board.spawned):
        _check_unit(game, content, slot)
    for slot in bits(game.fight.board.spawned | 1 << HERO):
        _check_body(game, rules, slot)
    _check_cards(game, rules, "run.deck", first(game.run.deck, game.run.progress.deck_size))
    _check_cards(game, rules, "fight.cards", first(game.fight.cards, game.fight.board.card_count))
    _check_piles(game)
    _check_auras(game, content)
    if game.decision != Decision.OVER:
        _check_turn(game, rules)
    if game.decision == Decision.PLAY:
        _check_playable(game, rules)


def check_tally(game: Game, tally: int, field: str) -> None:
    require(tally < game.ledger.card_count, field, "is past the ledger's last card")


def _check_slots(game: Game) -> None:
    board = game.fight.board
    require(not board.spawned & 1 << HERO, "fight.board.spawned", "cannot name the hero")
    for name in ("alive", "dying"):
        absent = getattr(board, name) & ~(board.spawned | 1 << HERO)
        require(not absent, f"fight.board.{name}", "names a body that has not joined the fight")
    require(occupied(game) & 1 << HERO, "fight.board.alive", "lacks the hero")
    require(not board.alive & board.dying, "fight.board.dying", "names a living body")
    for name in ("waiting", "guards"):
        require(not getattr(board, name) & ~occupied(game), f"fight.board.{name}", "names a body that is not there")
    require(not board.guards & ENEMY_SLOTS, "fight.board.guards", "names an enemy")
    has_lost_vip = board.spawned >> VIP & 1 and not occupied(game) >> VIP & 1
    require(board.vip_lost == has_lost_vip, "fight.board.vip_lost", "must be set just when the VIP has died")
    require(board.encounter != NONE or not (board.spawned or board.active), "fight.board.encounter", "is missing")


def _check_body(game: Game, rules: Rules, slot: int) -> None:
    body = game.fight.bodies[slot]
    require(body.max_hp > 0, f"fight.bodies.max_hp[{slot}]", "must be above 0")
    require(body.hp <= body.max_hp, f"fight.bodies.hp[{slot}]", "is above the body's max HP")
    is_alive = game.fight.board.alive >> slot & 1 and game.decision != Decision.OVER
    require(body.hp > 0 or not is_alive, f"fight.bodies.hp[{slot}]", "is 0 for a living body")
    for name in ("attack_scale", "damage_scale", "attack_taken_scale", "taken_scale"):
        require(getattr(body, name).bottom > 0, f"fight.bodies.{name}.bottom[{slot}]", "must be above 0")
    held = sum((stacks != 0) << place for place, stacks in enumerate(first(body.stacks, STATUS_SLOTS)))
    require(body.held == held, f"fight.bodies.held[{slot}]", "must name the stacks that are not 0")
    moves = rules.units[body.unit].moves
    is_own = body.move == NONE or (slot >= FIRST_ENEMY and moves.first <= body.move < moves.end)
    require(is_own, f"fight.bodies.move[{slot}]", "is not one of the body's moves")
    check_tally(game, body.tally, f"fight.bodies.tally[{slot}]")


def _check_unit(game: Game, content: Content, slot: int) -> None:
    """A Construct that took up no slot would let in more than there is room for."""
    unit, rules = game.fight.bodies[slot].unit, content.rules
    if slot == VIP:
        fits = unit == rules.encounters[game.fight.board.encounter].vip
    else:
        fits = unit in content.rows["enemies"].values() if slot >= FIRST_ENEMY else rules.units[unit].slots > 0
    require(fits, f"fight.bodies.unit[{slot}]", "cannot stand in this slot")


def _check_cards(game: Game, rules: Rules, place: str, cards: list[CardInstance]) -> None:
    for index, card in enumerate(cards):
        defined = rules.cards[card.definition]
        require(defined.symbol, f"{place}.definition[{index}]", "is the upgrade of a card that has none")
        differences = (card.keywords ^ defined.keywords) & (defined.keywords | _PRINTED)
        require(not differences, f"{place}.keywords[{index}]", "are not those of its card")
        check_tally(game, card.tally, f"{place}.tally[{index}]")


def _check_piles(game: Game) -> None:
    """The core takes a card from the pile that it should be in, and adds it to another without looking for room."""
    fight, board = game.fight, game.fight.board
    piles = [first(pile.cards, pile.count) for pile in first(fight.piles, PILES)]
    placed = [card for pile in piles for card in pile] + [board.limbo] * (board.limbo != NONE)
    is_whole = sorted(placed) == list(range(board.card_count))
    require(is_whole, "fight.piles.cards", f"must, with limbo, hold each of the fight's {board.card_count} cards once")
    known = board.known_top + board.known_bottom
    require(known <= len(piles[Zone.DRAW]), "fight.board.known_top", "is, with known_bottom, more than the draw pile")
    unclaimed = {*piles[Zone.BOARD]}
    for slot in bits(occupied(game) & CONSTRUCT_SLOTS):
        card = fight.bodies[slot].card
        require(card == NONE or card in unclaimed, f"fight.bodies.card[{slot}]", "must be its own, and on the board")
        unclaimed.discard(card)


def _check_auras(game: Game, content: Content) -> None:
    fight = game.fight
    held: set[tuple[int, int]] = set()
    last_owner = HERO
    for index, aura in enumerate(first(fight.auras, fight.aura_count)):
        defined, is_buried = content.rules.auras[aura.definition], aura.owner >= FIRST_GRAVE
        require(is_buried or occupied(game) >> aura.owner & 1, f"fight.auras.owner[{index}]", "is not in the fight")
        # Those of the buried lie anywhere after the hero's.
        require(aura.owner >= last_owner, f"fight.auras.owner[{index}]", "is out of order")
        last_owner = max(last_owner, VIP) if is_buried else aura.owner
        require((aura.owner, aura.definition) not in held, f"fight.auras.definition[{index}]", "is held twice")
        held.add((aura.owner, aura.definition))
        require(_can_hold(game, content, aura), f"fight.auras.definition[{index}]", "cannot be its owner's")
        is_in_range = aura.stacks != 0 and defined.least <= aura.stacks <= defined.most
        require(is_in_range, f"fight.auras.stacks[{index}]", "must be within its range, and not 0")
        require(aura.hooks == defined.hooks * (not is_buried), f"fight.auras.hooks[{index}]", "are not its triggers")
        require(not aura.hooks & ~fight.listening, "fight.listening", "lacks a trigger that an aura has")
        is_lasting = defined.decay == 0
        require(is_lasting or fight.auras_expire, "fight.auras_expire", "must be set while an aura counts turns")
        check_tally(game, aura.tally, f"fight.auras.tally[{index}]")


def _can_hold(game: Game, content: Content, aura: Aura) -> bool:
    """Anyone can be given a status or a Power."""
    rules = content.rules
    defined = rules.auras[aura.definition]
    if not defined.is_inborn:
        return defined.symbol != 0 and defined.slot == NONE and (aura.owner == HERO or not defined.is_relic)
    if aura.origin == Origin.ENVIRONMENT:
        return aura.owner == HERO and aura.definition in content.rows["environments"].values()
    if aura.owner == HERO and aura.origin == Origin.MECHANIC:
        return aura.definition in (game.run.progress.hero_class.mechanic_aura, *content.rows["run_rules"].values())
    if aura.owner == HERO:
        return aura.definition == rules.factions[game.setup.faction].passive
    return aura.definition == rules.units[game.fight.bodies[aura.owner].unit].trait


def _check_turn(game: Game, rules: Rules) -> None:
    board = game.fight.board
    require(board.active or not board.spawned, "fight.board.spawned", "must be empty between fights")
    require(not board.waiting & ~_WHO_WAITS.get(game.stage, 0), "fight.board.waiting", "does not suit the stage")
    if game.stage == Stage.TURN_START:
        require(board.turn < rules.turns_per_fight, "fight.board.turn", "is the last, so no other can start")
    is_mid_play = game.stage in MID_PLAY_STAGES
    require(board.played < board.card_count or not is_mid_play, "fight.board.played", "is not a card of the fight")
    is_in_play = is_mid_play and board.limbo == board.played
    require(board.limbo == NONE or is_in_play, "fight.board.limbo", "is not the card being played")


def _check_playable(game: Game, rules: Rules) -> None:
    """Not worked out afresh, since the release that made the save may have judged a requirement otherwise."""
    require(not is_decided(game), "fight.board.alive", "leaves nothing to play for")
    for position in bits(game.fight.board.playable):
        is_open = position < game.fight.piles[Zone.HAND].count and can_act(game, rules)
        if is_open:
            play = card_in_hand(game, rules, position)
            is_open = targets_for(game, play) != 0 and not play.keywords & Keyword.UNPLAYABLE
        require(is_open, "fight.board.playable", "names a card that is not in the hand, or that cannot be played")
