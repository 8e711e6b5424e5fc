"""A realm's map: layers of nodes, dealt as they come into view, each from its own stream."""

from echospire_sim.core.groups import FIGHT_NODES
from echospire_sim.core.jit import bits, clear, inline_kernel, kernel
from echospire_sim.core.ledger import note
from echospire_sim.core.limits import NONE
from echospire_sim.core.rng import below, from_pool, next_word, seed_stream, stream_key
from echospire_sim.core.state import Game, Layer, Node, Stream
from echospire_sim.core.tables import LayerPlan, RealmPlan, Rules
from echospire_sim.core.vocabulary import EventKind, NodeKind, Purpose

# Enough that a boss is met twice only if the pack has no other.
BOSS_ATTEMPTS = 64


@inline_kernel
def realm_plan(game: Game, rules: Rules) -> RealmPlan:
    return rules.realms[game.run.progress.plan]


@inline_kernel
def layer_count(game: Game, rules: Rules) -> int:
    layers = realm_plan(game, rules).layers
    return layers.end - layers.first


@inline_kernel
def current_node(game: Game) -> Node:
    progress = game.run.progress
    return game.run.layers[progress.layer].nodes[progress.lane]


@inline_kernel
def current_layer_plan(game: Game, rules: Rules) -> LayerPlan:
    return rules.layers[realm_plan(game, rules).layers.first + game.run.progress.layer]


@inline_kernel
def open_lanes(game: Game) -> int:
    """The lanes of the next layer that the hero can travel to, as a mask."""
    return (1 << game.run.layers[0].width) - 1 if game.run.progress.layer == NONE else current_node(game).links


@kernel
def look_ahead(game: Game, rules: Rules) -> None:
    """Show the nodes next to the hero's."""
    progress = game.run.progress
    if progress.layers_dealt == progress.layer + 1:
        _deal_layer(game, rules)
    for lane in bits(open_lanes(game)):
        game.run.layers[progress.layer + 1].nodes[lane].known = True


@kernel
def reveal_realm(game: Game, rules: Rules) -> None:
    progress = game.run.progress
    if game.setup.quest == NONE:
        return
    while progress.layers_dealt < layer_count(game, rules):
        _deal_layer(game, rules)
    for number in range(progress.layers_dealt):
        layer = game.run.layers[number]
        for lane in range(layer.width):
            layer.nodes[lane].known = True
    progress.revealed = True
    if rules.has_fog:
        note(game, rules, EventKind.MAP_REVEALED, 0, 0)


@inline_kernel
def _layer_stream(game: Game, number: int) -> Stream:
    seed_stream(game.scratch.stream, stream_key(game.run.seed, Purpose.MAP, game.run.progress.realm, number))
    return game.scratch.stream


@kernel
def _deal_layer(game: Game, rules: Rules) -> None:
    progress = game.run.progress
    number = progress.layers_dealt
    realm = realm_plan(game, rules)
    plan = rules.layers[realm.layers.first + number]
    layer = game.run.layers[number]
    stream = _layer_stream(game, number)
    clear(layer)
    progress.layers_dealt += 1
    may_anchor = not progress.anchor_dealt and realm.anchor.first <= number < realm.anchor.end
    if may_anchor and below(stream, realm.anchor.end - number) == 0:
        # A layer of one node, so that every route meets it.
        progress.anchor_dealt = True
        layer.width = 1
        layer.nodes[0].kind = NodeKind.ANCHOR
        _fill_node(game, rules, layer.nodes[0], stream)
    else:
        layer.width = plan.min_width + below(stream, plan.max_width - plan.min_width + 1)
        for lane in range(layer.width):
            _deal_node(game, rules, plan, layer.nodes[lane], stream)
    if number > 0:
        _link(rules, game.run.layers[number - 1], layer.width, stream)


@kernel
def _deal_node(game: Game, rules: Rules, plan: LayerPlan, node: Node, stream: Stream) -> None:
    node.kind = from_pool(rules, plan.kinds, next_word(stream))
    node.content = plan.content
    if plan.content == NONE:
        _fill_node(game, rules, node, stream)


@kernel
def _fill_node(game: Game, rules: Rules, node: Node, stream: Stream) -> None:
    pool = realm_plan(game, rules).contents[node.kind]
    node.content = NONE
    if pool.count == 0:
        return
    for _ in range(BOSS_ATTEMPTS):
        node.content = from_pool(rules, pool, next_word(stream))
        if node.kind != NodeKind.BOSS or not _was_boss(game, node.content):
            return


@inline_kernel
def _was_boss(game: Game, encounter: int) -> bool:
    progress = game.run.progress
    for realm in range(progress.realm):
        if progress.bosses[realm] == encounter:
            return True
    return False


@inline_kernel
def _link(rules: Rules, layer: Layer, next_width: int, stream: Stream) -> None:
    """Walk both layers from left to right, so that every node has a way in and out and no paths cross."""
    lane = 0
    next_lane = 0
    while True:
        layer.nodes[lane].links |= 1 << next_lane
        can_move = lane < layer.width - 1
        next_can_move = next_lane < next_width - 1
        if not can_move and not next_can_move:
            return
        if can_move and next_can_move and below(stream, 100) < rules.branch_percent:
            can_move = below(stream, 2) == 0
            next_can_move = not can_move
        lane += can_move
        next_lane += next_can_move


@kernel
def redeal_fog(game: Game, rules: Rules) -> None:
    """Deal the nodes that the player has not seen again, from the game's present seed."""
    progress = game.run.progress
    for number in range(progress.layers_dealt):
        layer = game.run.layers[number]
        plan = rules.layers[realm_plan(game, rules).layers.first + number]
        stream = _layer_stream(game, number)
        is_ahead = number + progress.in_transit > progress.layer
        for lane in range(layer.width):
            node = layer.nodes[lane]
            if not node.known:
                _deal_node(game, rules, plan, node, stream)
            elif is_ahead and node.kind not in FIGHT_NODES and plan.content == NONE:
                # The map names a fight's encounter, but not the event or mini-game that waits at a node.
                _fill_node(game, rules, node, stream)
