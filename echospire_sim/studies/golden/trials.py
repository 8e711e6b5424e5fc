"""The compiled loop behind the probes: many short games of random legal play, from states that vary."""

from collections.abc import Callable
from typing import Annotated

from echospire_sim.core.actions import action_index, action_kind
from echospire_sim.core.effects.stacks import add_aura, change_stacks
from echospire_sim.core.effects.statuses import may_act
from echospire_sim.core.jit import bits, clear, copy_items, kernel, u64
from echospire_sim.core.ledger import NO_TALLY
from echospire_sim.core.limits import ENEMY_SLOTS, HERO, MAX_EVENTS, MAX_LAYERS, NONE
from echospire_sim.core.rng import below, mix, seed_stream, splitmix
from echospire_sim.core.rows import LogEvent
from echospire_sim.core.runtime.records import I16, I32, U8, U64, Array, Flag, Record, record
from echospire_sim.core.state import Game, Layer, Node, Setup, Stream
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Act, Decision, EventKind, Feat, Holder, Origin
from echospire_sim.runner.playout import Start, Step

# The kind of the event that follows each trial's last.
TRIAL_END = 255
KEPT_EVENTS = 1 << 19
KEPT_LAYERS = 1 << 17
STURDY_HP = 200_000
FEATS = len(Feat)
VARIED_STATUSES = 32

ListActions = Callable[[Game, Rules], int]


@record
class ProbePlan(Record):
    setup: Setup
    seed: U64
    trials: I32
    # The most that a trial makes.
    decisions: I32
    # Every trial but the first has its HP, gold, statuses and size of deck changed at random.
    varied: Flag
    least_deck: I16
    status_count: I16
    statuses: Annotated[Array[I32], VARIED_STATUSES]
    # The trials take turns to be in this many realms, counted from the first. 0 leaves that to the quest.
    realms: I16
    # A status or an environment that the hero is given at the start, or NONE.
    aura: I32
    # Takes the last legal action that is not the way out, instead of one at random.
    eager: Flag
    # Takes rewards, buys, and keeps the events of loot. Otherwise the pack's items would bear on every probe.
    trades: Flag
    # A run enters this many nodes, and finds the next of `route` at each, in a cycle.
    visits: I16
    route_length: I16
    route: Annotated[Array[Node], MAX_LAYERS]


@record
class DealtLayer(Record):
    realm: U8
    number: U8
    # Of the layer before it, whose links are dealt with it.
    paths: U8
    layer: Layer


@record
class TrialLog(Record):
    stream: Stream
    trials: I32
    decisions: I32
    # The legal actions, summed over the decisions.
    actions: I32
    event_count: I32
    layer_count: I32
    events: Annotated[Array[LogEvent], KEPT_EVENTS]
    layers: Annotated[Array[DealtLayer], KEPT_LAYERS]


@kernel
def play_trials(
    game: Game, rules: Rules, plan: ProbePlan, played: TrialLog, start: Start, step: Step, list_actions: ListActions
) -> None:
    """Stops early once `played` is full, which also bounds the time that runaway content takes."""
    played.trials = played.decisions = played.actions = played.event_count = played.layer_count = 0
    while played.trials < plan.trials and _has_room(played):
        seed = splitmix(mix(plan.seed, u64(played.trials)), 1)
        seed_stream(played.stream, seed)
        game.setup = plan.setup
        if plan.varied and played.trials > 0:
            _vary_setup(game, plan, played.stream)
        start(game, rules, seed)
        _keep_events(game, plan, played)
        _play_trial(game, rules, plan, played, step, list_actions)
        clear(played.events[played.event_count])
        played.events[played.event_count].kind = TRIAL_END
        played.event_count += 1
        played.trials += 1


@kernel
def _has_room(played: TrialLog) -> bool:
    return played.event_count + MAX_EVENTS + 1 < KEPT_EVENTS and played.layer_count < KEPT_LAYERS


@kernel
def _play_trial(
    game: Game, rules: Rules, plan: ProbePlan, played: TrialLog, step: Step, list_actions: ListActions
) -> None:
    stream, progress = played.stream, game.run.progress
    varied = plan.varied and played.trials > 0
    patience = 2 + below(stream, 14)
    if plan.realms > 0:
        progress.realm = played.trials % plan.realms
    if plan.aura != NONE:
        add_aura(game, rules, HERO, plan.aura, Origin.EVENT)
    for _ in range(plan.decisions):
        at_map = game.decision == Decision.ROUTE
        if game.decision == Decision.OVER or not _has_room(played) or (at_map and progress.depth == plan.visits):
            return
        if at_map:
            # So that what happened at one node does not change the choices at the next.
            seed_stream(stream, mix(game.run.seed, u64(progress.depth)))
        if varied and at_map and progress.depth == 0:
            _vary_run(game, plan, played)
        elif varied and game.decision == Decision.PLAY:
            _vary_fight(game, rules, plan, played)
        count = list_actions(game, rules)
        played.decisions += 1
        played.actions += count
        code = game.scratch.actions[_choose(game, plan, stream, count, patience)]
        if at_map:
            _replace_node(game, plan, played, action_index(code))
        step(game, rules, code)
        _keep_events(game, plan, played)


@kernel
def _choose(game: Game, plan: ProbePlan, stream: Stream, count: int, patience: int) -> int:
    """The way out is last. A turn or a visit to a shop lasts for about `patience` actions."""
    decision = game.decision
    if count == 1 or (not plan.trades and (decision == Decision.REWARD or decision == Decision.SHOP)):
        return count - 1
    last = action_kind(game.scratch.actions[count - 1])
    if last != Act.END_TURN and last != Act.DONE:
        return below(stream, count)
    if plan.eager:
        return count - 2
    return count - 1 if below(stream, patience) == 0 else below(stream, count - 1)


@kernel
def _replace_node(game: Game, plan: ProbePlan, played: TrialLog, lane: int) -> None:
    """Keep the next layer as it was dealt, and put the route's node where the hero is going."""
    progress = game.run.progress
    layer = game.run.layers[progress.layer + 1]
    dealt = played.layers[played.layer_count]
    played.layer_count += 1
    dealt.realm, dealt.number, dealt.paths = progress.realm, progress.layer + 1, 0
    dealt.layer = layer
    if progress.layer != NONE:
        before = game.run.layers[progress.layer]
        for other in range(before.width):
            for _ in bits(before.nodes[other].links):
                dealt.paths += 1
    if plan.route_length > 0:
        node = plan.route[progress.depth % plan.route_length]
        layer.nodes[lane].kind, layer.nodes[lane].content = node.kind, node.content
    if not plan.trades:
        progress.consumable_count = min(progress.consumable_count, plan.setup.consumable_count)


@kernel
def _keep_events(game: Game, plan: ProbePlan, played: TrialLog) -> None:
    count = game.log.count
    if not plan.trades and not game.fight.board.active and game.decision != Decision.OVER:
        for number in range(game.log.count):
            if game.log.events[number].kind == EventKind.FIGHT_END:
                count = number + 1
    copy_items(played.events, played.event_count, game.log.events, 0, count)
    played.event_count += count


@kernel
def _often_low(stream: Stream, bound: int) -> int:
    """From 0 up to `bound`. Most thresholds are small numbers."""
    return below(stream, 1 + below(stream, bound))


@kernel
def _any_size(stream: Stream) -> int:
    """For a pack whose numbers are far larger than the shipped game's."""
    return below(stream, STURDY_HP >> below(stream, 10))


@kernel
def _vary_setup(game: Game, plan: ProbePlan, stream: Stream) -> None:
    setup = game.setup
    setup.max_hp = 5 + (below(stream, 145) if below(stream, 8) > 0 else _any_size(stream))
    setup.hp = 1 + _often_low(stream, setup.max_hp)
    setup.deck_size = plan.least_deck + below(stream, setup.deck_size - plan.least_deck + 1)


@kernel
def _vary_run(game: Game, plan: ProbePlan, played: TrialLog) -> None:
    progress = game.run.progress
    # Most have each sum in turn, so that no threshold falls between two.
    progress.gold = played.trials if 6 * played.trials < 5 * plan.trials else _any_size(played.stream)
    for feat in range(FEATS):
        progress.feats[feat] = _often_low(played.stream, 24)


@kernel
def _vary_fight(game: Game, rules: Rules, plan: ProbePlan, played: TrialLog) -> None:
    """In a third of the fights everyone is too sturdy to die soon, in a third only the hero is, and else nobody."""
    stream, board = played.stream, game.fight.board
    sturdy = board.alive if played.trials % 3 == 0 else (1 << HERO) * (played.trials % 3 == 1)
    for slot in bits(board.alive):
        body = game.fight.bodies[slot]
        if sturdy >> slot & 1:
            body.max_hp = max(body.max_hp, STURDY_HP)
            body.hp = 1 + below(stream, body.max_hp)
        elif below(stream, 2) == 0:
            body.hp = 1 + below(stream, body.max_hp)
    for slot in bits(board.alive & (ENEMY_SLOTS | 1 << HERO)):
        status, change = below(stream, 12 + plan.status_count), below(stream, 10) - 3
        if played.trials % 5 == 4:
            # Each status in turn is piled on throughout a fight, for what needs it again and again.
            status, change = played.trials // 5 % plan.status_count, change + 3
        if status < plan.status_count and (slot == HERO or rules.auras[plan.statuses[status]].holder == Holder.BODY):
            added = change_stacks(game, rules, slot, plan.statuses[status], change, Origin.MECHANIC, NO_TALLY)
            # A hero who cannot act would try nothing.
            if not may_act(game, rules, HERO):
                change_stacks(game, rules, slot, plan.statuses[status], -added, Origin.MECHANIC, NO_TALLY)
    game.run.progress.gold = _often_low(stream, 500) if below(stream, 16) > 0 else _any_size(stream)
    if game.setup.hero_class == NONE and board.turn == 1:
        board.base_energy = 2 + below(stream, 10)
        game.run.progress.hero_class.hand_size = 3 + below(stream, 8)
