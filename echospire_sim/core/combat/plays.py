"""The Action phase: which cards, abilities and consumables can be used, and using them."""

from echospire_sim.core.combat.costs import price_card
from echospire_sim.core.combat.piles import discard, lift, log_card, put, reprice, send, spend_grants, take_from_hand
from echospire_sim.core.effects.formulas import holds
from echospire_sim.core.effects.modifiers import is_special, modified, spend
from echospire_sim.core.effects.statuses import apply_status, gain_charge, may_act
from echospire_sim.core.effects.triggers import fire_about, fire_with, push_effects, scratch_frame
from echospire_sim.core.jit import (
    bits,
    clear,
    copy_items,
    count_bits,
    inline_kernel,
    kernel,
    noinline_kernel,
    pick,
    quotient,
    rarely,
)
from echospire_sim.core.ledger import hit_cap, log, within
from echospire_sim.core.limits import (
    CONSTRUCT_SLOTS,
    ENEMY_SLOTS,
    FIRST_ENEMY,
    GONE_ENEMY,
    HERO,
    MAX_CONSUMABLES_USED,
    MAX_PRIMERS,
    MAX_TURNS,
    NONE,
    PRIMER_BITS,
)
from echospire_sim.core.lookups import credit_left, nth_bit, pile_of
from echospire_sim.core.rng import effect_roll
from echospire_sim.core.state import Frame, Game
from echospire_sim.core.tables import Play, Rules
from echospire_sim.core.vocabulary import (
    Ability,
    Act,
    Aim,
    Cap,
    CardType,
    Charge,
    Counter,
    EventKind,
    Keyword,
    Origin,
    Quantity,
    Stage,
    Trigger,
    Zone,
)


@inline_kernel
def can_act(game: Game, rules: Rules) -> bool:
    """At the cap on plays, or if a modifier cancels the action, the hero can only end the turn."""
    counted = game.fight.board.this_turn.of
    plays = counted[Counter.CARDS] + counted[Counter.CONSUMABLES]
    return plays < rules.plays_per_turn and may_act(game, rules, HERO)


@inline_kernel
def targets_for(game: Game, play: Play) -> int:
    """The slots that a play may name, as a mask. One that needs no target names the hero."""
    slots = pick(play.aim == Aim.ENEMY, ENEMY_SLOTS, CONSTRUCT_SLOTS)
    return game.fight.board.alive & pick(play.aim == Aim.NOTHING, 1 << HERO, slots)


@inline_kernel
def card_in_hand(game: Game, rules: Rules, position: int) -> Play:
    fight = game.fight
    return rules.cards[fight.cards[fight.piles[Zone.HAND].cards[position]].definition]


@inline_kernel
def usable(game: Game, rules: Rules, kind: int, index: int) -> Play:
    """The ability or the consumable that an action of this kind and index names."""
    progress = game.run.progress
    return rules.abilities[progress.abilities[index] if kind == Act.ABILITY else progress.consumables[index]]


@inline_kernel
def playable_cards(game: Game, rules: Rules) -> int:
    """A mask of hand positions."""
    if rarely(not can_act(game, rules)):
        return 0
    fight = game.fight
    hand = fight.piles[Zone.HAND]
    energy = fight.board.energy
    with_credit = energy + credit_left(game, rules)
    # From the last card, so that each mask grows by a shift. Only a card with a condition costs a branch.
    playable = conditional = 0
    position = hand.count
    while position > 0:
        position -= 1
        card = fight.cards[hand.cards[position]]
        budget = pick(card.keywords & Keyword.CREDIT != 0, with_credit, energy)
        playable = 2 * playable + ((card.cost <= budget) & (card.keywords & Keyword.UNPLAYABLE == 0))
        conditional = 2 * conditional + (card.keywords & Keyword.CONDITIONAL)
    for position in bits(playable & quotient(conditional, Keyword.CONDITIONAL)):
        playable ^= (not _meets_requirement(game, rules, hand.cards[position])) << position
    if is_special(game, HERO, Quantity.PLAY):
        for position in bits(playable):
            playable ^= _is_forbidden(game, rules, hand.cards[position]) << position
    return playable


@kernel
def _meets_requirement(game: Game, rules: Rules, index: int) -> bool:
    play = rules.cards[game.fight.cards[index].definition]
    frame = scratch_frame(game, HERO, HERO, Origin.CARD, play.symbol)
    frame.own_card = index
    return targets_for(game, play) != 0 and holds(game, rules, frame, play.requires)


@kernel
def _is_forbidden(game: Game, rules: Rules, index: int) -> bool:
    return modified(game, rules, HERO, Quantity.PLAY, 1, index, False) <= 0


@kernel
def is_allowed(game: Game, rules: Rules, play: Play, cause: int) -> bool:
    """Whether a play has a target and meets its requirement. With no `cause`, asking cannot end the run."""
    if targets_for(game, play) == 0:
        return False
    return play.requires == 0 or holds(game, rules, scratch_frame(game, HERO, HERO, Origin.CARD, cause), play.requires)


@kernel
def begin_play(game: Game, rules: Rules, play: Play, target: int, origin: int) -> None:
    """Start an ability, a consumable or a service. A requirement too large to work out ends the run here."""
    is_allowed(game, rules, play, play.symbol)
    push_effects(game, play.effects, HERO, target, origin, play.symbol)


@inline_kernel
def play_card(game: Game, rules: Rules, position: int, target: int) -> None:
    pay_and_start(game, rules, take_from_hand(game.fight, position), target)


@inline_kernel
def arm_with_card(game: Game, rules: Rules, frame: Frame, index: int) -> None:
    """Give a frame what the card brings to its hits. A primer counts as it stands when an Attack starts."""
    card = game.fight.cards[index]
    frame.card = frame.own_card = index
    frame.extra_damage = card.extra_damage
    frame.primed = pick(rules.cards[card.definition].type == CardType.ATTACK, game.fight.board.primed, 0)


@inline_kernel
def pay_and_start(game: Game, rules: Rules, index: int, target: int) -> None:
    """Pay for a card that has left its pile, hold it in limbo and start its effects."""
    board, card = game.fight.board, game.fight.cards[index]
    cost, x = card.cost, 0
    if rarely(card.keywords & Keyword.X_COST | game.fight.reprices):
        cost, x = _special_cost(game, rules, index)
    paid = min(cost, board.energy)
    board.energy -= paid
    board.limbo, board.played_again = index, False
    gain_charge(game, Charge.ENERGY_SPENT, paid, Origin.CARD)
    _start_card(game, rules, index, target, cost, cost - paid, x)


@noinline_kernel
def _special_cost(game: Game, rules: Rules, index: int) -> tuple[int, int]:
    """Give the cost and X, which a card that is free has too. The modifiers of its cost take effect."""
    card, energy = game.fight.cards[index], game.fight.board.energy
    cost = card.cost
    if is_special(game, HERO, Quantity.COST):
        price_card(game, rules, index, True)
    reprice(rules, card)
    if card.keywords & Keyword.X_COST:
        return (0 if card.keywords & Keyword.FREE else energy), energy
    return cost, 0


@noinline_kernel
def play_waiting_card(game: Game, rules: Rules) -> None:
    """The first that an effect has played. It costs nothing, and one that cannot be played is only put away."""
    fight, board = game.fight, game.fight.board
    index, target, again, x = fight.plays[0].card, fight.plays[0].target, fight.plays[0].again, fight.plays[0].x
    board.waiting_plays -= 1
    copy_items(fight.plays, 0, fight.plays, 1, board.waiting_plays)
    card = fight.cards[index]
    targets = targets_for(game, rules.cards[card.definition])
    if not again and pile_of(fight, index) != Zone.BOARD:
        return
    if targets and not targets >> target & 1:
        if again and targets != 1 << HERO:
            return
        target = nth_bit(targets, effect_roll(game, count_bits(targets)) if targets & targets - 1 else 0)
    if not again:
        lift(game, rules, index)
        board.limbo = board.played = index
    is_playable = not card.keywords & Keyword.UNPLAYABLE and not _is_forbidden(game, rules, index)
    if is_playable and can_act(game, rules) and _meets_requirement(game, rules, index):
        board.played_again = again
        _start_card(game, rules, index, target, 0, 0, x)
    elif not again:
        send(game, rules, index, Zone.EXHAUST if card.keywords & Keyword.EXHAUST else Zone.DISCARD)
        board.limbo = NONE


@inline_kernel
def _start_card(game: Game, rules: Rules, index: int, target: int, cost: int, owed: int, x: int) -> None:
    board, card = game.fight.board, game.fight.cards[index]
    play = rules.cards[card.definition]
    log_card(game, rules, EventKind.PLAY, card, cost, target)
    board.played, board.played_at, board.played_x = index, target, x
    counted = board.this_turn.of
    counted[Counter.CARDS] += 1
    counted[Counter.ATTACKS] += play.type == CardType.ATTACK
    counted[Counter.SKILLS] += play.type == CardType.SKILL
    counted[Counter.POWERS] += play.type == CardType.POWER
    counted[Counter.LAST_CARD_TYPE] = play.type
    counted[Counter.LAST_CARD_COST] = play.cost
    counted[Counter.LAST_CARD_DAMAGE] = 0
    game.ledger.combat.cards_played += 1
    game.ledger.cards[card.tally].played += 1
    gain_charge(game, Charge.CARDS_PLAYED, 1, Origin.CARD)
    if rarely(owed > 0) and rules.credit != NONE:
        apply_status(game, rules, scratch_frame(game, HERO, HERO, Origin.CARD, 0), HERO, rules.credit, owed, True)
    fire_with(game, rules, Trigger.CARD_STARTED, HERO, target, cost, index, Origin.CARD, int(board.played_again))
    _check_play_cap(game, rules, play)
    frame = push_effects(game, play.effects, HERO, target, Origin.CARD, play.symbol)
    frame.tally, frame.event_amount = card.tally, x
    arm_with_card(game, rules, frame, index)
    game.stage = Stage.CARD_RESOLVED


@inline_kernel
def _check_play_cap(game: Game, rules: Rules, play: Play) -> None:
    counted = game.fight.board.this_turn.of
    if counted[Counter.CARDS] + counted[Counter.CONSUMABLES] == rules.plays_per_turn:
        hit_cap(game, rules, Cap.PLAYS, play.symbol)


@inline_kernel
def announce_card(game: Game, rules: Rules) -> None:
    """After a card's effects: spend the primers that it used, and fire the triggers for a play."""
    board = game.fight.board
    if rarely(board.primers_used | board.has_used_on_gone):
        _spend_primers(game, rules)
    fire_with(
        game, rules, Trigger.CARD_PLAYED, HERO, board.played_at, 0, board.played, Origin.CARD, int(board.played_again)
    )


@kernel
def _spend_primers(game: Game, rules: Rules) -> None:
    board = game.fight.board
    for number in range(MAX_PRIMERS):
        primer = rules.primers[number]
        for _ in range(board.primers_used_on_gone[number]):
            spend(game, rules, GONE_ENEMY, primer.status, primer.needed, board.played)
        for bit in bits(board.primers_used >> PRIMER_BITS * number & (1 << PRIMER_BITS) - 1):
            spend(game, rules, FIRST_ENEMY + bit - 1 if bit else HERO, primer.status, primer.spends, board.played)
    board.primers_used, board.has_used_on_gone = 0, False
    clear(board.primers_used_on_gone)


@inline_kernel
def put_card_away(game: Game, rules: Rules) -> None:
    board = game.fight.board
    index = board.limbo
    card = game.fight.cards[board.played]
    keywords = card.keywords
    # A card that an effect has moved keeps what it was granted on the way.
    if rarely(keywords & (Keyword.FREE | Keyword.LASTING)) and (
        index != NONE or pile_of(game.fight, board.played) == Zone.BOARD
    ):
        spend_grants(rules, card)
    if rarely(index == NONE):
        return
    board.limbo = NONE
    if rarely(rules.cards[card.definition].type == CardType.POWER):
        put(game, rules, index, Zone.BOARD)
    elif keywords & (Keyword.EXHAUST | Keyword.LASTING) == Keyword.EXHAUST:
        send(game, rules, index, Zone.EXHAUST)
    else:
        discard(game, rules, index)


@inline_kernel
def is_ready(game: Game, rules: Rules, ability: int) -> bool:
    progress = game.run.progress
    board = game.fight.board
    if progress.abilities[ability] == NONE or board.turn < board.ready_on_turn[ability]:
        return False
    if ability == Ability.ULTIMATE and game.fight.charge < progress.hero_class.charge_needed:
        return False
    return can_act(game, rules) and is_allowed(game, rules, rules.abilities[progress.abilities[ability]], 0)


@inline_kernel
def ability_origin(ability: int) -> int:
    if ability == Ability.INNATE:
        return Origin.INNATE
    return Origin.ULTIMATE if ability == Ability.ULTIMATE else Origin.PASSIVE


@kernel
def use_ability(game: Game, rules: Rules, ability: int, target: int) -> None:
    """Costs no Energy, and is not a card play."""
    board = game.fight.board
    play = rules.abilities[game.run.progress.abilities[ability]]
    board.ready_on_turn[ability] = board.turn + play.cooldown
    combat = game.ledger.combat
    combat.innate_uses += ability == Ability.INNATE
    combat.passive_uses += ability == Ability.PASSIVE
    if ability == Ability.ULTIMATE:
        combat.ultimate_uses += 1
        game.fight.charge = 0
        board.ready_on_turn[ability] = MAX_TURNS + 1
    log(game, rules, EventKind.ABILITY, HERO, play.symbol, ability, target, 0)
    begin_play(game, rules, play, target, ability_origin(ability))
    if ability != Ability.PASSIVE:
        fire_about(game, rules, Trigger.ABILITY_USED, HERO, HERO, 0, NONE, ability_origin(ability))


@inline_kernel
def can_consume(game: Game, rules: Rules, slot: int) -> bool:
    progress = game.run.progress
    if slot >= progress.consumable_count or not can_act(game, rules):
        return False
    return is_allowed(game, rules, rules.abilities[progress.consumables[slot]], 0)


@kernel
def consume(game: Game, rules: Rules, slot: int, target: int) -> None:
    progress = game.run.progress
    play = rules.abilities[progress.consumables[slot]]
    begin_play(game, rules, play, target, Origin.CONSUMABLE)
    progress.consumable_count -= 1
    copy_items(progress.consumables, slot, progress.consumables, slot + 1, progress.consumable_count - slot)
    game.fight.board.this_turn.of[Counter.CONSUMABLES] += 1
    combat = game.ledger.combat
    combat.consumables_used = within(game, rules, combat.consumables_used + 1, MAX_CONSUMABLES_USED, play.symbol)
    log(game, rules, EventKind.USE, HERO, play.symbol, 0, target, 0)
    fire_about(game, rules, Trigger.CONSUMABLE_USED, HERO, HERO, 0, NONE, Origin.CONSUMABLE)
    _check_play_cap(game, rules, play)
