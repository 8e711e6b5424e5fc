"""The compiled loop behind `value`: at an offer, play the run out both with an item and without it."""

from typing import Annotated

from echospire_policies.mind import Mind, Policy
from echospire_sim.core.actions import action
from echospire_sim.core.jit import copy_items, kernel, quiet_kernel, u64
from echospire_sim.core.limits import MAX_OFFER_ROWS, MAX_SYMBOLS, NONE
from echospire_sim.core.lookahead import copy_game
from echospire_sim.core.rng import first_word, mix, place_key
from echospire_sim.core.run.offers import deal_item, roll_rarity
from echospire_sim.core.runtime.records import I8, I32, I64, U16, U64, Array, Flag, Record, record
from echospire_sim.core.state import Game, Stream
from echospire_sim.core.step import start, step
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Act, Decision, ItemKind, OfferSource, Outcome, Purpose
from echospire_sim.runner.playout import choose_action, reset_mind, run_seed

MAX_FORKS = 1 << 16
_MEMORY_SLOTS = vars(Mind)["memory"].size // 8


@record
class ForkRow(Record):
    run: I32
    item_id: U16
    is_relic: Flag
    with_item: I8
    without: I8


@record
class Forks(Record):
    seed_key: U64
    first: I64
    wanted: I64
    # Compare being offered a card with being offered another in its place, instead of taking it with skipping.
    swaps: Flag
    played: I64
    refused: Flag
    count: I32
    # By symbol.
    cards: Annotated[Array[Flag], MAX_SYMBOLS]
    relics: Annotated[Array[Flag], MAX_SYMBOLS]
    any_relic: Flag
    # The policy's stream and memory at the fork, the game before its latest step, and the branch being played.
    stream: Stream
    memory: Annotated[Array[I64], _MEMORY_SLOTS]
    before: Game
    branch: Game
    rows: Annotated[Array[ForkRow], MAX_FORKS]


@quiet_kernel
def play_forks(game: Game, rules: Rules, mind: Mind, choose: Policy, forks: Forks) -> None:
    forks.before.setup = game.setup
    forks.branch.setup = game.setup
    while forks.played < forks.wanted and forks.count + MAX_OFFER_ROWS <= MAX_FORKS and not forks.refused:
        seed = run_seed(forks.seed_key, forks.first + forks.played)
        reset_mind(mind, seed)
        start(game, rules, seed)
        while game.decision != Decision.OVER and not forks.refused:
            if game.decision == Decision.REWARD:
                _fork_cards(game, rules, mind, choose, forks)
            code = choose_action(game, rules, mind, choose)
            rows_before = game.ledger.offer_count
            if forks.any_relic:
                copy_game(forks.before, game)
            forks.refused |= not _take(game, rules, code)
            for row in range(rows_before, game.ledger.offer_count if forks.any_relic else 0):
                offer = game.ledger.offers[row]
                is_dropped = offer.source == OfferSource.DROP and offer.item_kind == ItemKind.RELIC
                if is_dropped and offer.taken and forks.relics[offer.item_id]:
                    _fork_relic(game, rules, mind, choose, forks, code, offer.item_id)
        forks.played += 1


@kernel
def _take(game: Game, rules: Rules, code: int) -> bool:
    """The one copy of `step` in this program."""
    return step(game, rules, code)


@kernel
def _play_out(rules: Rules, mind: Mind, choose: Policy, forks: Forks, code: int) -> bool:
    """Whether the branch is won, starting with `code` unless that is NONE. The policy keeps nothing from it."""
    game = forks.branch
    forks.stream = mind.stream
    copy_items(forks.memory, 0, mind.memory, 0, _MEMORY_SLOTS)
    while game.decision != Decision.OVER and not forks.refused:
        forks.refused |= not _take(game, rules, choose_action(game, rules, mind, choose) if code == NONE else code)
        code = NONE
    mind.stream = forks.stream
    copy_items(mind.memory, 0, forks.memory, 0, _MEMORY_SLOTS)
    return game.ledger.run.outcome == Outcome.WIN


@kernel
def _keep(forks: Forks, symbol: int, is_relic: bool, with_item: bool, without: bool) -> None:
    row = forks.rows[forks.count]
    row.run = forks.first + forks.played
    row.item_id = symbol
    row.is_relic = is_relic
    row.with_item = with_item
    row.without = without
    forks.count += 1


@kernel
def _fork_cards(game: Game, rules: Rules, mind: Mind, choose: Policy, forks: Forks) -> None:
    # One branch serves every card of the offer: the skip, or the offer as it is.
    shared = NONE
    for index in range(game.run.progress.ware_count):
        symbol = rules.cards[game.run.wares[index].item].symbol
        if not forks.cards[symbol]:
            continue
        if shared == NONE:
            copy_game(forks.branch, game)
            shared = int(_play_out(rules, mind, choose, forks, NONE if forks.swaps else action(Act.DONE, 0, 0)))
        copy_game(forks.branch, game)
        if forks.swaps:
            _swap_ware(forks.branch, rules, index)
            _keep(forks, symbol, False, shared == 1, _play_out(rules, mind, choose, forks, NONE))
        else:
            _keep(forks, symbol, False, _play_out(rules, mind, choose, forks, action(Act.TAKE, index, 0)), shared == 1)


@kernel
def _swap_ware(game: Game, rules: Rules, index: int) -> None:
    """Deal a card that is not on offer, at the offer's own odds."""
    count = game.run.progress.ware_count
    key = mix(place_key(game, Purpose.CARD_OFFER), u64(count + index))
    rarity = roll_rarity(game, rules, rules.loot[game.ledger.combat.tier].odds, first_word(key, 0), True)
    other = deal_item(game, rules, ItemKind.CARD, rarity, key, count)
    if other != NONE:
        game.run.wares[index].item = other


@kernel
def _fork_relic(game: Game, rules: Rules, mind: Mind, choose: Policy, forks: Forks, code: int, symbol: int) -> None:
    """A drop is no decision, so the step that brought it is taken again with the relic left lying."""
    copy_game(forks.branch, game)
    with_item = _play_out(rules, mind, choose, forks, NONE)
    copy_game(forks.branch, forks.before)
    for index in range(game.fight.aura_count):
        definition = game.fight.auras[index].definition
        if rules.auras[definition].is_relic and rules.auras[definition].symbol == symbol:
            forks.branch.run.progress.skipped_relic = definition + 1
    _keep(forks, symbol, True, with_item, _play_out(rules, mind, choose, forks, code))
