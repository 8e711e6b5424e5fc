"""Small questions about the state, shared by formulas and rules."""

from echospire_sim.core.groups import OWN_SIDE, PILE_ZONES
from echospire_sim.core.jit import bits, inline_kernel, kernel, lowest_bit, pick
from echospire_sim.core.limits import (
    CONSTRUCT_SLOTS,
    ENEMY_SLOTS,
    FIRST_ENEMY,
    FRIEND_SLOTS,
    GONE_ENEMY,
    GONE_FRIEND,
    GRAVE_SLOTS,
    HERO,
    MAX_CARD_STATUSES,
    MAX_CONSTRUCTS,
    NONE,
    VIP,
)
from echospire_sim.core.state import CardInstance, Fight, Frame, Game, Pile
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import CardType, Keyword, Quantity, Who, Zone

# A card of the deck is told from a card of the fight by this bit of its index.
IN_DECK = 256
PILES = PILE_ZONES.room


@inline_kernel
def card_at(game: Game, index: int) -> CardInstance:
    return game.run.deck[index - IN_DECK] if index >= IN_DECK else game.fight.cards[index]


@inline_kernel
def picked_index(game: Game, rules: Rules, position: int) -> int:
    """The index of one of the cards that an effect is choosing among."""
    in_deck = rules.effects[game.work.pick.row].zone == Zone.DECK
    return game.work.pick.candidates[position] + (IN_DECK if in_deck else 0)


@inline_kernel
def picked_card(game: Game, rules: Rules, position: int) -> CardInstance:
    return card_at(game, picked_index(game, rules, position))


@kernel
def position_in(pile: Pile, card: int) -> int:
    for position in range(pile.count):
        if pile.cards[position] == card:
            return position
    return NONE


@kernel
def pile_of(fight: Fight, card: int) -> int:
    """NONE for the card that is being played."""
    for zone in range(PILES):
        if position_in(fight.piles[zone], card) != NONE:
            return zone
    return NONE


@inline_kernel
def own_body(frame: Frame) -> int:
    """Where the body of whoever acts is: its slot, or its grave."""
    return pick(frame.grave != 0, frame.grave, frame.source)


@inline_kernel
def gone(slot: int) -> int:
    """What stands for a body of this side that has no slot any more."""
    return GONE_ENEMY if slot >= FIRST_ENEMY else GONE_FRIEND


@inline_kernel
def as_target(frame: Frame) -> int:
    """Whoever acts, as the target of the triggers that it sets off."""
    return gone(frame.source) if frame.grave else frame.source


@inline_kernel
def single(frame: Frame, who: int) -> int:
    """The one body that `who` names."""
    fixed = HERO if who == Who.HERO else VIP
    return pick(who == Who.TARGET, frame.target, pick(who == Who.SELF, own_body(frame), fixed))


@inline_kernel
def group(game: Game, frame: Frame, who: int) -> int:
    """The living bodies of the group that `who` names or picks from, as a mask."""
    alive = game.fight.board.alive
    own_side = ENEMY_SLOTS if frame.source >= FIRST_ENEMY else FRIEND_SLOTS
    if who not in OWN_SIDE:
        return alive & ~own_side
    return alive & CONSTRUCT_SLOTS if who == Who.CONSTRUCTS else alive & own_side & ~(1 << own_body(frame))


@inline_kernel
def occupied(game: Game) -> int:
    return game.fight.board.alive | game.fight.board.dying


@inline_kernel
def graves_in_use(game: Game) -> int:
    """A mask of those whose dead still have triggers to resolve."""
    work, graves = game.work, 0
    for depth in range(work.depth):
        graves |= 1 << work.frames[depth].grave
    for place in range(work.served, work.queued):
        graves |= 1 << work.queue[place].grave
    return graves & GRAVE_SLOTS


@kernel
def find_aura(game: Game, owner: int, definition: int) -> int:
    for index in range(game.fight.aura_count):
        aura = game.fight.auras[index]
        if aura.definition == definition and aura.owner == owner:
            return index
    return NONE


@inline_kernel
def stacks_of(game: Game, rules: Rules, owner: int, status: int) -> int:
    slot = rules.auras[status].slot
    return _listed_stacks(game, owner, status) if slot == NONE else game.fight.bodies[owner].stacks[slot]


@kernel
def _listed_stacks(game: Game, owner: int, status: int) -> int:
    index = find_aura(game, owner, status)
    return 0 if index == NONE else game.fight.auras[index].stacks


@inline_kernel
def stacks_on_card(card: CardInstance, kind: int) -> int:
    stacks = 0
    for place in range(MAX_CARD_STATUSES):
        stacks += pick(card.kinds[place] == kind, card.stacks[place], 0)
    return stacks


@inline_kernel
def have_same_statuses(card: CardInstance, other: CardInstance) -> bool:
    if card.kinds[0] | other.kinds[0] == 0:
        return True
    are_same = True
    for place in range(MAX_CARD_STATUSES):
        are_same &= (card.kinds[place] == other.kinds[place]) & (card.stacks[place] == other.stacks[place])
    return are_same


@inline_kernel
def credit_left(game: Game, rules: Rules) -> int:
    """What a card that is played on credit may cost beyond the hero's Energy."""
    return 0 if rules.credit == NONE else rules.auras[rules.credit].most - stacks_of(game, rules, HERO, rules.credit)


@kernel
def free_slots(game: Game, rules: Rules) -> int:
    fight = game.fight
    free = min(MAX_CONSTRUCTS, rules.construct_slots + fight.bodies[HERO].bonus[Quantity.CONSTRUCT_SLOTS])
    for slot in bits(occupied(game) & CONSTRUCT_SLOTS):
        free -= rules.units[fight.bodies[slot].unit].slots
    return free


@kernel
def copies_held(game: Game, rules: Rules, symbol: int) -> int:
    copies = 0
    for slot in range(game.run.progress.deck_size):
        copies += rules.cards[game.run.deck[slot].definition].symbol == symbol
    return copies


@kernel
def count_upgradable(game: Game, rules: Rules) -> int:
    count = 0
    for slot in range(game.run.progress.deck_size):
        count += rules.cards[game.run.deck[slot].definition].upgrade != NONE
    return count


@inline_kernel
def can_mutate(rules: Rules, card: CardInstance) -> bool:
    return rules.cards[card.definition].type != CardType.SCAR and not card.keywords & Keyword.ANOMALY


@kernel
def count_mutable(game: Game, rules: Rules) -> int:
    hand = game.fight.piles[Zone.HAND]
    count = 0
    for position in range(hand.count):
        count += can_mutate(rules, game.fight.cards[hand.cards[position]])
    return count


@inline_kernel
def nth_bit(mask: int, skipped: int) -> int:
    """The position of a set bit, after skipping that many lower ones."""
    for _ in range(skipped):
        mask &= mask - 1
    return lowest_bit(mask)
