"""Reads gains from what the engine logged during one step, and from what it left behind."""

from echospire_sim.core.jit import kernel, noinline_kernel
from echospire_sim.core.limits import FIRST_ENEMY, HERO, NONE
from echospire_sim.core.rows import LogEvent
from echospire_sim.core.state import CardInstance, Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import CardType, Decision, EventKind, Gain, ItemKind, Zone
from echospire_sim.measuring.boards import DEBUFFS, play_on
from echospire_sim.measuring.records import GAINS, Bench, Tally
from echospire_sim.measuring.samples import BLOCK, DAMAGE_PER_TURN, ENEMY_HP


@noinline_kernel
def begin_step(game: Game, rules: Rules, bench: Bench, tally: Tally) -> None:
    game.decision, game.logging, game.log.count = Decision.NONE, True, 0
    game.work.budget, bench.hand = rules.effects_per_action, game.fight.piles[Zone.HAND].count
    _add_holdings(game, rules, tally, -1)


@noinline_kernel
def end_step(game: Game, rules: Rules, bench: Bench, tally: Tally, is_later: bool) -> None:
    """Play out what has been started. Later, the plain cards and the enemy act too, and count for what is changed."""
    moved = tally.of[Gain.FORESIGHT]
    play_on(game, rules, bench)
    game.logging = False
    _add_holdings(game, rules, tally, 1)
    for number in range(game.log.count):
        event = game.log.events[number]
        if event.kind == EventKind.STATUS:
            _add_stacks(rules, bench, tally, event, is_later)
        elif event.body >= FIRST_ENEMY:
            _add_on_enemy(tally, event, is_later)
        elif event.body == HERO:
            _add_on_hero(tally, event, is_later)
            _add_on_cards(bench, tally, event, is_later)
        else:
            _add_on_ally(tally, event, is_later)
    if not is_later:
        # The log does not say where a card came from, so those that left the hand were counted with the draw pile's.
        left = min(10 * (bench.hand - game.fight.piles[Zone.HAND].count), tally.of[Gain.FORESIGHT] - moved)
        tally.of[Gain.DISCARD] += max(0, left)
        tally.of[Gain.FORESIGHT] -= max(0, left)
        tally.of[Gain.LATER_ENERGY] += 7 * _discount(game, rules)


@kernel
def _is_dead_weight(rules: Rules, card: CardInstance) -> bool:
    return rules.cards[card.definition].type == CardType.SCAR or rules.cards[card.definition].type == CardType.JUNK


@kernel
def _add_holdings(game: Game, rules: Rules, tally: Tally, sign: int) -> None:
    fight, progress = game.fight, game.run.progress
    for slot in range(progress.deck_size):
        is_scar = _is_dead_weight(rules, game.run.deck[slot])
        tally.of[Gain.SCAR] += 10 * sign * is_scar
        tally.of[Gain.NEW_CARD] -= 10 * sign * is_scar
    for zone in (Zone.DRAW, Zone.HAND, Zone.DISCARD):
        for position in range(fight.piles[zone].count):
            if _is_dead_weight(rules, fight.cards[fight.piles[zone].cards[position]]):
                share = sign * (10 if zone == Zone.HAND else 3)
                tally.of[Gain.SCAR] += share
                tally.of[Gain.LATER_DRAW] -= share
    tally.of[Gain.FIGHT] += 10 * sign * (progress.ambush != NONE)
    tally.of[Gain.FORESIGHT] += 30 * sign * progress.revealed


@kernel
def _discount(game: Game, rules: Rules) -> int:
    """What the hand costs less than is printed on it."""
    hand, saved = game.fight.piles[Zone.HAND], 0
    for position in range(0 if game.fight.reprices else hand.count):
        card = game.fight.cards[hand.cards[position]]
        saved += rules.cards[card.definition].cost - card.cost
    return saved


@kernel
def _add_stacks(rules: Rules, bench: Bench, tally: Tally, event: LogEvent, is_later: bool) -> None:
    side = -1 if event.body >= FIRST_ENEMY else 1
    for gain in range(GAINS):
        status = bench.roles.statuses[gain]
        if status != NONE and rules.auras[status].symbol == event.subject:
            # Later, stacks that go have only been used.
            if event.amount > 0 or not is_later or rules.auras[status].least < 0:
                tally.of[gain] += event.amount * (10 * side if gain not in DEBUFFS else -5 if side > 0 else 10)
            return
    tally.stacks += side * event.amount


@kernel
def _add_on_enemy(tally: Tally, event: LogEvent, is_later: bool) -> None:
    if event.kind == EventKind.HIT and event.subject == 0 and is_later:
        tally.of[Gain.DAMAGE_PERCENT] += 1000 * (event.amount - event.extra) // DAMAGE_PER_TURN
    elif event.kind == EventKind.HIT:
        # Its base, which the statuses of a sample board leave alone.
        tally.of[Gain.LATER_DAMAGE if is_later else Gain.DAMAGE] += 10 * max(0, event.extra)
        tally.hits += 1
    elif event.kind == EventKind.HP_LOST:
        tally.of[Gain.LATER_DAMAGE] += 10 * event.amount
    elif event.kind == EventKind.HP_SET:
        tally.of[Gain.LATER_DAMAGE] += 10 * (ENEMY_HP - event.amount)
    elif event.kind == EventKind.BLOCK or event.kind == EventKind.HEAL or event.kind == EventKind.MAX_HP:
        tally.of[Gain.LATER_DAMAGE] -= 5 * event.amount
    elif event.kind == EventKind.DEATH and tally.hits == 0 and tally.of[Gain.LATER_DAMAGE] == 0:
        tally.of[Gain.LATER_DAMAGE] += 10 * ENEMY_HP


@kernel
def _add_on_ally(tally: Tally, event: LogEvent, is_later: bool) -> None:
    if event.kind == EventKind.SPAWN:
        tally.of[Gain.DEPLOY] += 10
    elif event.kind == EventKind.BLOCK or event.kind == EventKind.HEAL or event.kind == EventKind.MAX_HP:
        tally.of[Gain.REPAIR] += 10 * event.amount
    elif event.kind == EventKind.DEATH and not is_later:
        tally.of[Gain.SACRIFICE] += 10 - tally.of[Gain.SACRIFICE] % 10
    elif (event.kind == EventKind.HIT or event.kind == EventKind.HP_LOST) and not is_later:
        tally.of[Gain.SACRIFICE] += min(event.amount, 5)


@kernel
def _add_on_hero(tally: Tally, event: LogEvent, is_later: bool) -> None:
    is_sample, tenths = is_later and event.subject == 0, 10 * event.amount
    if event.kind == EventKind.HIT and is_sample:
        tally.of[Gain.LATER_BLOCK] -= tenths
    elif event.kind == EventKind.HIT or event.kind == EventKind.HP_LOST:
        tally.of[Gain.HP_COST] += tenths
    elif event.kind == EventKind.BLOCK:
        tally.of[Gain.LATER_BLOCK if is_later else Gain.BLOCK] += tenths - 10 * BLOCK * is_sample
    elif event.kind == EventKind.ENERGY and event.subject == 0:
        tally.of[Gain.ACTIVATE] += 10
    elif event.kind == EventKind.ENERGY:
        tally.of[Gain.LATER_ENERGY if is_later else Gain.ENERGY] += tenths
    elif event.kind == EventKind.TURN:
        tally.of[Gain.LATER_ENERGY] += tenths
        tally.of[Gain.LATER_BLOCK] += 5 * min(event.extra, BLOCK) * (event.turn > 1)
    elif event.kind == EventKind.HEAL:
        tally.of[Gain.HEAL] += tenths
    elif event.kind == EventKind.HP_SET:
        tally.of[Gain.LAST_HP] += tenths
    elif event.kind == EventKind.MAX_HP:
        tally.of[Gain.MAX_HP] += tenths
    elif event.kind == EventKind.GOLD:
        tally.of[Gain.GOLD] += tenths


@kernel
def _add_on_cards(bench: Bench, tally: Tally, event: LogEvent, is_later: bool) -> None:
    if event.kind == EventKind.DRAW:
        tally.of[Gain.LATER_DRAW if is_later else Gain.DRAW] += 10
        bench.hand += 1
    elif event.kind == EventKind.CARD_CREATED:
        tally.of[Gain.LATER_DRAW] += 10 if event.amount == Zone.HAND else 3
        bench.hand += event.amount == Zone.HAND
    elif event.kind == EventKind.CARD_MOVED and event.amount == Zone.HAND:
        tally.of[Gain.LATER_DRAW] += 13
        bench.hand += 1
    elif event.kind == EventKind.CARD_MOVED and event.amount == Zone.ARCHIVE:
        tally.of[Gain.DISCARD] += 10
        bench.hand -= 1
    elif event.kind == EventKind.CARD_MOVED and event.subject != bench.subject:
        tally.of[Gain.FORESIGHT] += 10
        tally.of[Gain.EXHAUST] += 10 * (event.amount == Zone.EXHAUST)
    elif event.kind == EventKind.MUTATE:
        tally.of[Gain.MUTATE] += 10
    elif event.kind == EventKind.UPGRADE:
        tally.of[Gain.UPGRADE] += 10
    elif event.kind == EventKind.REMOVE:
        tally.of[Gain.REMOVE] += 10
    elif event.kind == EventKind.GAIN:
        other = Gain.RELIC if event.amount == ItemKind.RELIC else Gain.CONSUMABLE
        tally.of[Gain.NEW_CARD if event.amount == ItemKind.CARD else other] += 10
    elif event.kind == EventKind.CARD_STATUS:
        tally.stacks += event.amount
