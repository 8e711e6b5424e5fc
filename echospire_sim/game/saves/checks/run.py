"""The run: its stage and decision, its map, what is on offer, and the room left in its ledger."""

from echospire_sim.core.groups import FIGHT_STAGES
from echospire_sim.core.jit import bits
from echospire_sim.core.limits import MAX_LAYERS, NONE
from echospire_sim.core.run.realm_map import current_node, layer_count, open_lanes, realm_plan
from echospire_sim.core.runtime.records import first
from echospire_sim.core.state import Game, Node
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision, ItemKind, NodeKind, Outcome, Stage
from echospire_sim.game.saves.checks.errors import require
from echospire_sim.ruleset.compile.writer import pool_items
from echospire_sim.ruleset.content import Content

# A pick can interrupt any stage, and a run can end at any.
_STAGE_OF = {
    Decision.PLAY: Stage.ACTION_PHASE,
    Decision.ROUTE: Stage.MAP,
    Decision.REWARD: Stage.PLACE_DONE,
    Decision.SHOP: Stage.SHOP,
    Decision.SANCTUARY: Stage.SANCTUARY,
    Decision.MINIGAME: Stage.MINIGAME,
}


def check_run(game: Game, content: Content) -> None:
    _check_stage(game)
    _check_position(game, content.rules)
    _check_layers(game, content.rules)
    _check_route(game, content.rules)
    _check_wares(game, content)
    _check_ledger(game, content.rules)


def _check_stage(game: Game) -> None:
    decision, has_ended = Decision(game.decision), game.ledger.run.outcome != Outcome.PLAYING
    require(decision != Decision.NONE, "decision", "asks for nothing")
    require(game.ledger.run.outcome != Outcome.VIP_LOST, "ledger.run.outcome", "ends a fight, and not a run")
    # The guards that stop an endless loop do nothing in a run that already has an outcome.
    require(has_ended == (decision == Decision.OVER), "ledger.run.outcome", "must be set just when the run is over")
    require(game.stage == _STAGE_OF.get(decision, game.stage), "stage", f"does not suit the decision '{decision.word}'")
    is_fighting = game.stage in (*FIGHT_STAGES, Stage.FIGHT_OVER) and not has_ended
    require(game.fight.board.active == is_fighting, "fight.board.active", "does not suit the stage")


def _check_position(game: Game, rules: Rules) -> None:
    progress, legs = game.run.progress, rules.quests[game.setup.quest].realms
    require(progress.realm < legs.end - legs.first, "run.progress.realm", "is past the quest's last realm")
    plans = pool_items(rules, rules.legs[legs.first + progress.realm])
    require(progress.plan in plans, "run.progress.plan", "is not one that the quest has for this realm")
    require(progress.layers_dealt <= layer_count(game, rules), "run.progress.layers_dealt", "is more than the map has")
    require(progress.layer < progress.layers_dealt, "run.progress.layer", "has not been dealt")
    if progress.layer == NONE:
        require(game.stage == Stage.MAP, "run.progress.layer", "must name a layer at this stage")
    width = 1 if progress.layer == NONE else game.run.layers[progress.layer].width
    require(progress.lane < width, "run.progress.lane", "is past the width of its layer")
    most = progress.realm * MAX_LAYERS + progress.layer + 1
    require(progress.depth <= most, "run.progress.depth", "is more than the nodes on the way here")


def _check_layers(game: Game, rules: Rules) -> None:
    layers = first(game.run.layers, game.run.progress.layers_dealt)
    for number, layer in enumerate(layers):
        plan = rules.layers[realm_plan(game, rules).layers.first + number]
        # An Anchor Rift stands alone.
        is_planned = layer.width == 1 or plan.min_width <= layer.width <= plan.max_width
        require(is_planned, f"run.layers.width[{number}]", "is not one that the map allows")
    for number, layer in enumerate(layers):
        onward = 1 << layers[number + 1].width if number + 1 < len(layers) else 1
        for lane, node in enumerate(first(layer.nodes, layer.width)):
            _check_node(game, rules, node, number, lane)
            is_linked = node.links < onward and (node.links > 0 or onward == 1)
            require(is_linked, f"run.layers.nodes.links[{number}][{lane}]", "must lead to the next layer's nodes")


def _check_node(game: Game, rules: Rules, node: Node, number: int, lane: int) -> None:
    """It must be one that could have been dealt there, since a policy's copy deals its content again."""
    realm, at = realm_plan(game, rules), f"[{number}][{lane}]"
    plan = rules.layers[realm.layers.first + number]
    kinds = pool_items(rules, plan.kinds) + [NodeKind.ANCHOR] * (realm.anchor.first <= number < realm.anchor.end)
    require(node.kind in kinds, f"run.layers.nodes.kind{at}", "is not one that the map has in this layer")
    contents = [plan.content] if plan.content != NONE else pool_items(rules, realm.contents[node.kind]) or [NONE]
    require(node.content in contents, f"run.layers.nodes.content{at}", "is not one that such a node can hold")


def _check_route(game: Game, rules: Rules) -> None:
    progress = game.run.progress
    if game.decision == Decision.OVER:
        return
    if progress.layer != NONE:
        require(current_node(game).known, "run.layers.nodes.known", "must be set for the hero's node")
    if game.stage in (Stage.MAP, Stage.ARRIVAL):
        require(not progress.in_transit, "run.progress.in_transit", "does not suit the stage")
    if game.stage == Stage.MAP:
        require(progress.layer + 1 < layer_count(game, rules), "run.progress.layer", "has no layer after it")
    if game.decision == Decision.ROUTE:
        require(progress.layer + 1 < progress.layers_dealt, "run.progress.layers_dealt", "lacks the next layer")
        ahead = game.run.layers[progress.layer + 1].nodes
        are_known = all(ahead[lane].known for lane in bits(open_lanes(game)))
        require(are_known, "run.layers.nodes.known", "must be set for the nodes that the hero can travel to")


def _check_wares(game: Game, content: Content) -> None:
    rules, rows = content.rules, content.rows
    goods = {ItemKind.CARD: rows["cards"], ItemKind.RELIC: rows["relics"], ItemKind.CONSUMABLE: rows["consumables"]}
    stock: dict[int, set[int]] = {kind: {*members.values()} for kind, members in goods.items()}
    services: dict[int, set[int]] = {
        ItemKind.OPTION: {*pool_items(rules, rules.pairs[game.run.progress.pair].services)}
    }
    if game.stage == Stage.SANCTUARY:
        stock = services
    elif game.stage != Stage.SHOP and game.decision != Decision.REWARD:
        # The last place's wares are still there.
        stock |= services
    for index, ware in enumerate(first(game.run.wares, game.run.progress.ware_count)):
        require(ware.kind in stock, f"run.wares.kind[{index}]", "cannot be on offer here")
        require(ware.item in stock[ware.kind], f"run.wares.item[{index}]", "is not an item of its kind")
        is_priced = ware.kind != ItemKind.OPTION or ware.price == rules.options[ware.item].cost
        require(is_priced, f"run.wares.price[{index}]", "is not what the service costs")


def _check_ledger(game: Game, rules: Rules) -> None:
    ledger, progress = game.ledger, game.run.progress
    require(ledger.offer_start <= ledger.offer_count, "ledger.offer_start", "is past the last offer")
    objectives = rules.quests[game.setup.quest].objectives
    beyond = progress.objectives_met >> objectives.end - objectives.first
    require(not beyond, "run.progress.objectives_met", "names an objective that the quest lacks")
    # The table has room for an ambush and a fight at each node, and the core adds to it without looking.
    to_come = (game.fight.board.active or game.stage in (Stage.EVENT_OVER, Stage.ARRIVAL)) + progress.in_transit
    fights = ledger.combat_count + to_come * (game.decision != Decision.OVER)
    require(fights <= 2 * progress.depth, "ledger.combat_count", "is more than the nodes entered can have held")
