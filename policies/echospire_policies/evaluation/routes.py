"""Chooses the next node, looking along every path that the map has revealed."""

from echospire_policies.evaluation.worth import percent_hurt
from echospire_policies.mind import Mind, Weight
from echospire_sim.core.actions import action
from echospire_sim.core.groups import FIGHT_NODES
from echospire_sim.core.jit import bits, inline_kernel, kernel
from echospire_sim.core.limits import MAX_LANES
from echospire_sim.core.run.realm_map import open_lanes
from echospire_sim.core.state import Game
from echospire_sim.core.vocabulary import Act, NodeKind

WORST = -(1 << 30)


@kernel
def choose_route(game: Game, mind: Mind) -> int:
    progress = game.run.progress
    lanes = open_lanes(game)
    foresight = mind.weights.general[Weight.FORESIGHT_PERCENT]
    looks_on = progress.revealed and foresight > 0 and lanes & (lanes - 1) != 0
    last = progress.layers_dealt - 1 if looks_on else progress.layer + 1
    hurt = percent_hurt(game)
    # Each lane's best total, for two layers in turn.
    totals = mind.route_totals
    for number in range(last, progress.layer, -1):
        layer = game.run.layers[number]
        for lane in bits(lanes if number == progress.layer + 1 else (1 << layer.width) - 1):
            onward = 0 if number == last else WORST
            for link in bits(layer.nodes[lane].links if number < last else 0):
                onward = max(onward, totals[(number + 1) % 2 * MAX_LANES + link])
            appeal = _appeal(game, mind, layer.nodes[lane].kind, hurt)
            totals[number % 2 * MAX_LANES + lane] = appeal + onward * min(foresight, 100) // 100
    best, most = 0, WORST
    for lane in bits(lanes):
        total = totals[(progress.layer + 1) % 2 * MAX_LANES + lane]
        if total > most:
            best, most = lane, total
    return action(Act.TRAVEL, best, 0)


@inline_kernel
def _appeal(game: Game, mind: Mind, kind: int, hurt: int) -> int:
    general = mind.weights.general
    appeal = mind.weights.nodes[kind]
    if kind == NodeKind.SANCTUARY:
        return appeal + hurt * general[Weight.REST_PER_HURT]
    if kind == NodeKind.SHOP:
        return appeal + min(game.run.progress.gold, 400) // 10 * general[Weight.SHOP_PER_GOLD]
    if kind in FIGHT_NODES and kind != NodeKind.BOSS:
        return appeal - hurt * general[Weight.DANGER_PER_HURT] // (1 if kind == NodeKind.ELITE else 3)
    return appeal
