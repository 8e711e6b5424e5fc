"""The search's own player. It knows nothing of worth, so it walks into what a sensible policy would pass by."""

from echospire_sim.core.actions import action_index, action_kind
from echospire_sim.core.combat.piles import card_symbol
from echospire_sim.core.combat.plays import card_in_hand
from echospire_sim.core.jit import inline_kernel, kernel, u64
from echospire_sim.core.legal import list_actions
from echospire_sim.core.lookups import picked_card
from echospire_sim.core.rng import below, first_word, mix, scaled
from echospire_sim.core.tables import Rules
from echospire_sim.core.verbs.choices import offered_option
from echospire_sim.core.vocabulary import Act, Decision
from echospire_sim.studies.hunt.records import TOP_RANK, Hunt

_RANKS = TOP_RANK + 1
# The ways to answer one effect's question: by rank, against rank, by a fixed taste, or else at random.
_FOR_RANK, _AGAINST_RANK, _BY_TASTE, _MANNERS = 0, 1, 2, 4


@inline_kernel
def set_rank(hunt: Hunt, symbol: int, rank: int) -> None:
    """For this fight. Copies share the highest rank that any of them has."""
    hunt.ranks[symbol] = max(hunt.ranks[symbol], hunt.stamp * _RANKS + rank)


@inline_kernel
def _rank(hunt: Hunt, symbol: int) -> int:
    rank = hunt.ranks[symbol] - hunt.stamp * _RANKS
    return rank if rank >= 0 else scaled(first_word(hunt.build.pilot.strangers, symbol), _RANKS)


@kernel
def steer(hunt: Hunt, rules: Rules) -> int:
    game = hunt.game
    count = list_actions(game, rules)
    # The way out is listed last, and stands unless something is worth more than nothing.
    chosen, most = game.scratch.actions[count - 1], 0
    for number in range(count):
        code = game.scratch.actions[number]
        appeal = _play_appeal(hunt, rules, code) if game.decision == Decision.PLAY else _pick_appeal(hunt, rules, code)
        if appeal > most:
            chosen, most = code, appeal
    return chosen


@inline_kernel
def _play_appeal(hunt: Hunt, rules: Rules, code: int) -> int:
    pilot = hunt.build.pilot
    rank = 0
    if action_kind(code) == Act.PLAY:
        rank = _rank(hunt, card_in_hand(hunt.game, rules, action_index(code)).symbol)
    elif action_kind(code) == Act.ABILITY:
        rank = pilot.abilities[action_index(code)]
    if rank == 0:
        return 0
    return 1 + rank * pilot.weight + (below(hunt.luck, pilot.noise) if pilot.noise else 0)


@kernel
def _pick_appeal(hunt: Hunt, rules: Rules, code: int) -> int:
    game = hunt.game
    key = mix(hunt.build.pilot.answers, u64(game.work.pick.row))
    manner = scaled(first_word(key, 0), _MANNERS)
    symbol = 0
    if game.decision == Decision.PICK_OPTION:
        symbol = offered_option(game, rules, action_index(code)).symbol
    elif action_kind(code) == Act.PICK:
        symbol = card_symbol(rules, picked_card(game, rules, action_index(code)))
    if manner == _BY_TASTE or (manner < _BY_TASTE and symbol == 0):
        return 1 + scaled(first_word(key, symbol + 1), _RANKS)
    if manner == _FOR_RANK:
        return 1 + _rank(hunt, symbol)
    return _RANKS - _rank(hunt, symbol) if manner == _AGAINST_RANK else 1 + below(hunt.luck, _RANKS)
