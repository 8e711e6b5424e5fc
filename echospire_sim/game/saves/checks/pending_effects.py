"""The effects that are still to happen, and the pick that they are waiting for."""

from echospire_sim.core.groups import CARD_VERBS
from echospire_sim.core.jit import bits
from echospire_sim.core.limits import FIRST_GRAVE, HERO, NONE
from echospire_sim.core.lookups import IN_DECK, picked_card
from echospire_sim.core.runtime.records import first
from echospire_sim.core.state import Frame, Game
from echospire_sim.core.tables import EffectRow, Rules
from echospire_sim.core.vocabulary import Decision, Selection, Verb, Zone
from echospire_sim.game.saves.checks.errors import require
from echospire_sim.game.saves.checks.fight import check_tally


def check_pending_effects(game: Game, rules: Rules) -> None:
    work = game.work
    # A finished run stopped wherever it was, and nothing reads what it left undone.
    if game.decision == Decision.OVER:
        return
    is_picking = game.decision in (Decision.PICK_CARD, Decision.PICK_OPTION)
    require((work.depth > 0) == is_picking, "work.depth", "must be above 0 just when a pick is asked for")
    require(is_picking or work.queued == 0, "work.queued", "must be 0 unless a pick is asked for")
    require(work.served < max(1, work.queued), "work.served", "is past the end of the queue")
    require(work.budget >= 0, "work.budget", "is spent, though the run goes on")
    for depth, frame in enumerate(first(work.frames, work.depth)):
        _check_frame(game, frame, f"work.frames.{{}}[{depth}]")
        require(not frame.settles_death, f"work.frames.settles_death[{depth}]", "belongs in the queue")
    _check_queue(game)
    if is_picking:
        _check_pick(game, rules)


def _check_frame(game: Game, frame: Frame, field: str) -> None:
    """`field` has a gap for the name."""
    board = game.fight.board
    require(frame.row <= frame.end, field.format("row"), "is past the end of its effects")
    require((board.spawned | 1 << HERO) >> frame.source & 1, field.format("source"), "has not joined the fight")
    require(frame.grave == 0 or frame.grave >= FIRST_GRAVE, field.format("grave"), "is not a grave")
    require(frame.card < board.card_count or frame.card >= IN_DECK, field.format("card"), "is not a card of the fight")
    check_tally(game, frame.tally, field.format("tally"))


def _check_queue(game: Game) -> None:
    work, settled = game.work, []
    for place in range(work.served, work.queued):
        frame = work.queue[place]
        _check_frame(game, frame, f"work.queue.{{}}[{place}]")
        require(frame.triggered != frame.settles_death, f"work.queue.triggered[{place}]", "must be set for a trigger")
        settled += [frame.source] * frame.settles_death
    # To settle the death of a body that is not dying would remove it twice.
    are_paired = sorted(settled) == list(bits(game.fight.board.dying))
    require(are_paired, "fight.board.dying", "must name the bodies whose deaths are in work.queue.settles_death")


def _check_pick(game: Game, rules: Rules) -> None:
    pick, frame = game.work.pick, game.work.frames[game.work.depth - 1]
    effect, candidates = rules.effects[pick.row], first(pick.candidates, pick.count)
    # A row that is to be repeated has not been passed yet.
    require(pick.row == frame.row - (frame.repeats == 0), "work.pick.row", "is not the effect under way")
    require(candidates, "work.pick.count", "leaves nothing to pick")
    require(len({*candidates}) == len(candidates), "work.pick.candidates", "must all differ")
    if game.decision == Decision.PICK_CARD:
        _check_card_pick(game, rules, effect, candidates)
        return
    require(effect.verb == Verb.CHOOSE, "work.pick.row", "offers no options")
    require(max(candidates) < effect.options, "work.pick.candidates", "must be among the effect's options")
    are_recorded = pick.first_offer_row == NONE or pick.first_offer_row + pick.count <= game.ledger.offer_count
    require(are_recorded, "work.pick.first_offer_row", "puts the options past the ledger's last offer")


def _check_card_pick(game: Game, rules: Rules, effect: EffectRow, candidates: list[int]) -> None:
    asks = effect.verb in CARD_VERBS and effect.selection == Selection.CHOSEN
    require(asks, "work.pick.row", "asks for no card")
    require(game.work.pick.left > 0, "work.pick.left", "must be above 0")
    if effect.zone == Zone.DECK:
        there = [*range(game.run.progress.deck_size)]
    else:
        there = first(game.fight.piles[effect.zone].cards, game.fight.piles[effect.zone].count)
    require({*candidates} <= {*there}, "work.pick.candidates", "must be in the pile that the effect picks from")
    if effect.verb == Verb.UPGRADE:
        cards = [picked_card(game, rules, position) for position in range(len(candidates))]
        have_upgrades = all(rules.cards[card.definition].upgrade != NONE for card in cards)
        require(have_upgrades, "work.pick.candidates", "must each have an upgrade")
