"""Copies of a game that a policy may play on, with all that is hidden dealt again."""

from echospire_sim.core.jit import bits, clear, copy_items, inline_kernel, kernel, rarely
from echospire_sim.core.limits import FIRST_GRAVE, HERO, MAX_GRAVES
from echospire_sim.core.lookups import PILES
from echospire_sim.core.rng import key_place, next_word, place_key, seed_stream
from echospire_sim.core.run.minigames import deal_answer
from echospire_sim.core.run.realm_map import redeal_fog
from echospire_sim.core.state import Fight, Game, PendingEffects, Stream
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
    if game.work.depth > 0:
        copy_items(copy.fight.bodies, FIRST_GRAVE, game.fight.bodies, FIRST_GRAVE, MAX_GRAVES)
    progress = game.run.progress
    copy.run.seed = game.run.seed
    copy.run.place_key = game.run.place_key
    copy.run.progress = progress
    copy_items(copy.run.deck, 0, game.run.deck, 0, progress.deck_size)
    copy_items(copy.run.layers, 0, game.run.layers, 0, progress.layers_dealt)
    copy_items(copy.run.wares, 0, game.run.wares, 0, progress.ware_count)
    ledger = game.ledger
    copy.ledger.run = ledger.run
    copy.ledger.combat = ledger.combat
    copy.ledger.combat_count = ledger.combat_count
    copy.ledger.offer_count = ledger.offer_count
    copy.ledger.offers_made = ledger.offers_made
    copy.ledger.offer_start = ledger.offer_start
    copy.ledger.card_count = ledger.card_count
    copy_items(copy.ledger.cards, 0, ledger.cards, 0, ledger.card_count)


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
        copy_items(copy.plays, 0, fight.plays, 0, fight.board.waiting_plays)
    for slot in bits(fight.board.spawned | 1 << HERO):
        copy.bodies[slot] = fight.bodies[slot]
    for zone in range(PILES):
        pile = fight.piles[zone]
        copy.piles[zone].count = pile.count
        # A constant length compiles to a few moves.
        copy_items(copy.piles[zone].cards, 0, pile.cards, 0, _SMALL_PILE)
        if rarely(pile.count > _SMALL_PILE):
            copy_items(copy.piles[zone].cards, 0, pile.cards, 0, pile.count)
    copy_items(copy.cards, 0, fight.cards, 0, fight.board.card_count)
    copy_items(copy.auras, 0, fight.auras, 0, fight.aura_count)


@inline_kernel
def _copy_work(copy: PendingEffects, work: PendingEffects) -> None:
    copy.depth = work.depth
    copy.queued = work.queued
    copy.served = work.served
    copy.budget = work.budget
    if work.depth > 0:
        copy.pick = work.pick
        copy_items(copy.frames, 0, work.frames, 0, work.depth)
        copy_items(copy.queue, 0, work.queue, 0, work.queued)
