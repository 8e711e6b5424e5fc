"""Copies of a game that a policy may play on, with all that is hidden dealt again."""

from echospire_sim.core.jit import bits, clear, copy_first, copy_start, inline_kernel, kernel, rarely
from echospire_sim.core.limits import HERO
from echospire_sim.core.lookups import PILES, graves_in_use
from echospire_sim.core.rng import key_place, next_word, place_key, seed_stream
from echospire_sim.core.rows import Ledger
from echospire_sim.core.run.minigames import deal_answer
from echospire_sim.core.run.realm_map import redeal_fog
from echospire_sim.core.state import Fight, Game, PendingEffects, Run, Stream
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision, Purpose

_SMALL_PILE = 32


@kernel
def redeal(game: Game, rules: Rules, stream: Stream) -> None:
    """Replace all that the player cannot know, and nothing that they can."""
    game.run.seed = next_word(stream)
    key_place(game)
    seed_stream(game.fight.shuffles, place_key(game, Purpose.SHUFFLE))
    clear(game.fight.rolls)
    redeal_fog(game, rules)
    if game.decision == Decision.MINIGAME:
        deal_answer(game, rules)


@kernel
def copy_game(copy: Game, game: Game) -> None:
    """Copy what is in use of all that play depends on. `copy.setup` must match already; past rows are left out."""
    copy.decision = game.decision
    copy.stage = game.stage
    copy_fight(copy.fight, game.fight)
    _copy_work(copy.work, game.work)
    for grave in bits(graves_in_use(game)):
        copy.fight.bodies[grave] = game.fight.bodies[grave]
    copy_run(copy.run, game.run)
    copy_open_rows(copy.ledger, game.ledger)


@inline_kernel
def copy_run(copy: Run, run: Run) -> None:
    copy.seed, copy.place_key = run.seed, run.place_key
    copy.progress = run.progress
    copy_first(copy.deck, run.deck, run.progress.deck_size)
    copy_first(copy.layers, run.layers, run.progress.layers_dealt)
    copy_first(copy.wares, run.wares, run.progress.ware_count)


@inline_kernel
def copy_open_rows(copy: Ledger, ledger: Ledger) -> None:
    """All but the rows of past fights and offers."""
    copy.run = ledger.run
    copy.combat = ledger.combat
    copy.combat_count, copy.card_count = ledger.combat_count, ledger.card_count
    copy.offer_count, copy.offers_made, copy.offer_start = ledger.offer_count, ledger.offers_made, ledger.offer_start
    copy_first(copy.cards, ledger.cards, ledger.card_count)


@inline_kernel
def copy_fight(copy: Fight, fight: Fight) -> None:
    copy.board = fight.board
    copy.shuffles = fight.shuffles
    copy.rolls = fight.rolls
    copy.charge = fight.charge
    copy.listening, copy.card_hooks = fight.listening, fight.card_hooks
    copy.aura_count = fight.aura_count
    copy.auras_expire, copy.has_innate, copy.reprices = fight.auras_expire, fight.has_innate, fight.reprices
    if rarely(fight.board.waiting_plays):
        copy_first(copy.plays, fight.plays, fight.board.waiting_plays)
    for slot in bits(fight.board.spawned | 1 << HERO):
        copy.bodies[slot] = fight.bodies[slot]
    for zone in range(PILES):
        copy_start(copy.piles[zone], fight.piles[zone], _SMALL_PILE)
        if rarely(fight.piles[zone].count >= _SMALL_PILE):
            copy.piles[zone] = fight.piles[zone]
    copy_first(copy.cards, fight.cards, fight.board.card_count)
    copy_first(copy.auras, fight.auras, fight.aura_count)


@inline_kernel
def _copy_work(copy: PendingEffects, work: PendingEffects) -> None:
    copy.depth = work.depth
    copy.queued = work.queued
    copy.served = work.served
    copy.budget = work.budget
    if work.depth > 0:
        copy.pick = work.pick
        copy_first(copy.frames, work.frames, work.depth)
        copy_first(copy.queue, work.queue, work.queued)
