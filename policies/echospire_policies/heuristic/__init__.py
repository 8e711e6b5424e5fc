"""Plans each turn against the intents, and drafts, routes, shops and rests for its deck and its HP."""

from echospire_policies.evaluation.between_fights import choose_outside_action_phase
from echospire_policies.heuristic.board import read_board
from echospire_policies.heuristic.candidates import fetch_appeal
from echospire_policies.heuristic.turn import next_play
from echospire_policies.mind import Mind
from echospire_sim.core.actions import action
from echospire_sim.core.jit import inline_kernel, quiet_kernel
from echospire_sim.core.limits import NONE
from echospire_sim.core.lookups import picked_card
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Act, Decision, Keyword, Verb, Zone


@quiet_kernel
def choose(game: Game, rules: Rules, mind: Mind) -> int:
    if game.decision == Decision.PLAY:
        return next_play(game, rules, mind)
    if game.decision == Decision.PICK_CARD and game.fight.board.active:
        fetched = _fetch(game, rules, mind)
        if fetched != NONE:
            return action(Act.PICK, fetched, 0)
    return choose_outside_action_phase(game, rules, mind)


@inline_kernel
def _fetch(game: Game, rules: Rules, mind: Mind) -> int:
    """For an effect that brings a card to the hand: the one that is most use this turn, if any is."""
    effect = rules.effects[game.work.pick.row]
    if (effect.verb != Verb.MOVE and effect.verb != Verb.COPY) or effect.into != Zone.HAND:
        return NONE
    read_board(game, rules, mind)
    best, most = NONE, 0
    for position in range(game.work.pick.count if mind.plan.scene.foe_count > 0 else 0):
        card = picked_card(game, rules, position)
        appeal = fetch_appeal(game, rules, mind, card, -card.cost if effect.grant & Keyword.FREE else effect.surcharge)
        if appeal > most:
            best, most = position, appeal
    return best
