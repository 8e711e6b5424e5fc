"""Which actions come to the same, so that only one of them is weighed."""

from echospire_policies.board import are_alike
from echospire_sim.core.actions import action_index, action_kind
from echospire_sim.core.jit import inline_kernel, kernel
from echospire_sim.core.lookups import picked_card
from echospire_sim.core.state import CardInstance, Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Act, Decision


@kernel
def is_repeat(game: Game, rules: Rules, code: int) -> bool:
    """Whether an earlier action does the same to a card just like this one."""
    kind, index = action_kind(code), action_index(code)
    if kind in (Act.SELL, Act.SPLICE):
        for slot in range(index):
            if is_same_card(game.run.deck[slot], game.run.deck[index]):
                return True
    elif kind == Act.PICK and game.decision == Decision.PICK_CARD:
        for position in range(index):
            if is_same_card(picked_card(game, rules, position), picked_card(game, rules, index)):
                return True
    return False


@inline_kernel
def is_same_card(card: CardInstance, other: CardInstance) -> bool:
    return are_alike(card, other) & (card.extra_damage == other.extra_damage)
