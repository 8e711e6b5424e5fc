"""The Sanctuary: a budget of Stability Points to spend on services."""

from echospire_sim.core.combat.plays import begin_play, is_allowed
from echospire_sim.core.effects.triggers import fire
from echospire_sim.core.jit import kernel
from echospire_sim.core.ledger import note, open_offer
from echospire_sim.core.limits import HERO
from echospire_sim.core.run.offers import add_ware, mark_taken
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision, EventKind, ItemKind, OfferSource, Origin, Stage, Trigger


@kernel
def open_sanctuary(game: Game, rules: Rules) -> None:
    progress = game.run.progress
    progress.ware_count = 0
    progress.allowance = rules.stability_points
    open_offer(game)
    services = rules.pairs[progress.pair].services
    for entry in range(services.first, services.first + services.count):
        option = rules.pool_entries[entry].item
        add_ware(game, rules, OfferSource.SANCTUARY, ItemKind.OPTION, option, rules.options[option].cost)
    fire(game, rules, Trigger.SANCTUARY_ENTERED)
    game.stage = Stage.SANCTUARY


@kernel
def can_take_service(game: Game, rules: Rules, index: int) -> bool:
    if index >= game.run.progress.ware_count:
        return False
    ware = game.run.wares[index]
    service = rules.options[ware.item]
    if ware.price > game.run.progress.allowance or 0 < service.limit <= ware.taken:
        return False
    return is_allowed(game, rules, service, 0)


@kernel
def offer_services(game: Game, rules: Rules) -> None:
    """Ask while there is anything left to afford."""
    for index in range(game.run.progress.ware_count):
        if can_take_service(game, rules, index):
            game.decision = Decision.SANCTUARY
            return
    game.stage = Stage.PLACE_DONE


@kernel
def take_service(game: Game, rules: Rules, index: int) -> None:
    ware = game.run.wares[index]
    service = rules.options[ware.item]
    mark_taken(game, ware)
    game.run.progress.allowance -= ware.price
    game.run.progress.place_symbol = service.symbol
    note(game, rules, EventKind.CHOICE, service.symbol, 0)
    begin_play(game, rules, service, HERO, Origin.EVENT)
    fire(game, rules, Trigger.SERVICE_TAKEN)
