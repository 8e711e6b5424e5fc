"""The Action phase: which cards, abilities and consumables can be used, and using them."""

from echospire_sim.core.combat.piles import discard, log_card, pile_of, put, send, spend_grants, take_from_hand
from echospire_sim.core.effects.formulas import holds
from echospire_sim.core.effects.statuses import apply_status, change_stacks, gain_charge
from echospire_sim.core.effects.triggers import fire_about, push_effects, scratch_frame
from echospire_sim.core.jit import bits, copy_items, inline_kernel, kernel, pick, quotient, rarely
from echospire_sim.core.ledger import count_mechanic, hit_cap, log, within
from echospire_sim.core.limits import (
    CONSTRUCT_SLOTS,
    ENEMY_SLOTS,
    GONE_ENEMY,
    HERO,
    MAX_CONSUMABLES_USED,
    MAX_TURNS,
    NONE,
)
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
    Mechanic,
    Origin,
    Stage,
    Status,
    Trigger,
    Zone,
)


@inline_kernel
def can_act(game: Game, rules: Rules) -> bool:
    """At the cap on plays, or in Stasis, the hero can only end the turn."""
    counted = game.fight.board.this_turn.of
    plays = counted[Counter.CARDS] + counted[Counter.CONSUMABLES]
    return plays < rules.plays_per_turn and game.fight.bodies[HERO].stacks[Status.STASIS] == 0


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
    with_credit = energy + rules.max_overload - fight.bodies[HERO].stacks[Status.OVERLOAD]
    # From the last card, so that each mask grows by a shift. Only a card with a condition costs a branch.
    playable = conditional = 0
    position = hand.count
    while position > 0:
        position -= 1
        card = fight.cards[hand.cards[position]]
        budget = pick(card.keywords & Keyword.OVERLOAD != 0, with_credit, energy)
        playable = 2 * playable + ((card.cost <= budget) & (card.keywords & Keyword.UNPLAYABLE == 0))
        conditional = 2 * conditional + (card.keywords & Keyword.CONDITIONAL)
    for position in bits(playable & quotient(conditional, Keyword.CONDITIONAL)):
        play = card_in_hand(game, rules, position)
        playable ^= (not is_allowed(game, rules, play, play.symbol)) << position
    return playable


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
    """Give a frame what the card brings to its hits. Echo-Lock counts as it stands when an Attack starts."""
    card = game.fight.cards[index]
    frame.card = index
    frame.extra_damage = card.extra_damage
    frame.locked = pick(rules.cards[card.definition].type == CardType.ATTACK, game.fight.board.locked, 0)


@inline_kernel
def pay_and_start(game: Game, rules: Rules, index: int, target: int) -> None:
    """Pay for a card that has left its pile, hold it in limbo and start its effects."""
    fight = game.fight
    board = fight.board
    card = fight.cards[index]
    play = rules.cards[card.definition]
    log_card(game, rules, EventKind.PLAY, card, card.cost, target)
    # The rest of its cost becomes Overload.
    paid = min(card.cost, board.energy)
    board.energy -= paid
    board.played = board.limbo = index
    board.played_at = target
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
    gain_charge(game, Charge.ENERGY_SPENT, paid, Origin.CARD)
    gain_charge(game, Charge.CARDS_PLAYED, 1, Origin.CARD)
    if rarely(card.cost > paid):
        apply_status(game, rules, HERO, HERO, Status.OVERLOAD, card.cost - paid, Origin.CARD)
    _check_play_cap(game, rules, play)
    frame = push_effects(game, play.effects, HERO, target, Origin.CARD, play.symbol)
    frame.tally = card.tally
    arm_with_card(game, rules, frame, index)
    game.stage = Stage.CARD_RESOLVED


@inline_kernel
def _check_play_cap(game: Game, rules: Rules, play: Play) -> None:
    counted = game.fight.board.this_turn.of
    if counted[Counter.CARDS] + counted[Counter.CONSUMABLES] == rules.plays_per_turn:
        hit_cap(game, rules, Cap.PLAYS, play.symbol)


@inline_kernel
def announce_card(game: Game, rules: Rules) -> None:
    """After a card's effects: clear the Echo-Lock that it cashed in, and fire the triggers for a play."""
    board = game.fight.board
    if rarely(board.locks_spent | board.locks_spent_on_gone):
        _clear_locks(game, rules)
    fire_about(game, rules, Trigger.CARD_PLAYED, HERO, board.played_at, 0, board.played, Origin.CARD)


@kernel
def _clear_locks(game: Game, rules: Rules) -> None:
    board = game.fight.board
    for _ in range(board.locks_spent_on_gone):
        _announce_lock(game, rules, GONE_ENEMY)
    for slot in bits(board.locks_spent):
        change_stacks(game, rules, slot, Status.ECHO_LOCK, -rules.max_echo_lock)
        _announce_lock(game, rules, slot)
    board.locks_spent = board.locks_spent_on_gone = 0


@inline_kernel
def _announce_lock(game: Game, rules: Rules, slot: int) -> None:
    count_mechanic(game, Mechanic.ECHO_LOCK)
    fire_about(game, rules, Trigger.LOCK_SPENT, slot, slot, 0, game.fight.board.played, Origin.CARD)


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
    _check_play_cap(game, rules, play)
