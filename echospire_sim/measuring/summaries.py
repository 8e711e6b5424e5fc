"""Sums up what each card, ability, option and relic does, so that a policy can judge it without knowing its id."""

from echospire_sim.core.combat.piles import new_card, print_card
from echospire_sim.core.combat.plays import pay_and_start
from echospire_sim.core.effects.stacks import add_aura
from echospire_sim.core.effects.triggers import push_effects
from echospire_sim.core.jit import clear, kernel, noinline_kernel
from echospire_sim.core.limits import FIRST_CONSTRUCT, FIRST_ENEMY, HERO, NONE
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Play, Rules, Summary
from echospire_sim.core.vocabulary import Aim, Gain, Keyword, Origin
from echospire_sim.measuring.boards import DEBUFFS, add_enemy, raise_level, set_board
from echospire_sim.measuring.gains import begin_step, end_step
from echospire_sim.measuring.lasting import add_lasting_effects, has_lasting_effects, play_turns, wanted_by_listeners
from echospire_sim.measuring.records import BARE, BOARDS, GAINS, Bench, Summaries
from echospire_sim.measuring.roles import find_roles
from echospire_sim.measuring.samples import ENEMY_HP

# In place of a card's row. What an option leaves behind is for the next fight.
_OPTION = NONE - 1
_MOST_TENTHS = 32_000
# Of a second enemy, in tenths: how often there is one.
_CROWD = 7
_FORECAST = 1 << Gain.DAMAGE | 1 << Gain.BLOCK | 1 << Gain.DRAW | 1 << Gain.ENERGY


@kernel
def summarise(game: Game, rules: Rules, bench: Bench, found: Summaries) -> None:
    find_roles(game, rules, bench)
    set_board(game, rules, bench, BARE)
    _try_nothing(game, rules, bench)
    play_turns(game, rules, bench, False)
    bench.usual_early, bench.usual_late = bench.early, bench.late
    for row in range(found.cards_used):
        if rules.cards[row].symbol != 0 and not rules.cards[row].keywords & Keyword.UNPLAYABLE:
            _summarise_play(game, rules, bench, rules.cards[row], row, found.cards[row])
    for row in range(found.abilities_used):
        _summarise_play(game, rules, bench, rules.abilities[row], NONE, found.abilities[row])
    for row in range(found.options_used):
        _summarise_play(game, rules, bench, rules.options[row], _OPTION, found.options[row])
    for row in range(found.auras_used):
        if rules.auras[row].is_relic or rules.auras[row].is_inborn:
            _summarise_aura(game, rules, bench, row, found.auras[row])


@kernel
def _try_nothing(game: Game, rules: Rules, bench: Bench) -> None:
    begin_step(game, rules, bench, bench.seen)
    end_step(game, rules, bench, bench.seen, False)


@noinline_kernel
def _try(game: Game, rules: Rules, bench: Bench, play: Play, card: int) -> None:
    """Whatever it requires, and with its cost paid from elsewhere."""
    target = HERO if play.aim == Aim.NOTHING else FIRST_ENEMY if play.aim == Aim.ENEMY else FIRST_CONSTRUCT
    clear(bench.seen)
    begin_step(game, rules, bench, bench.seen)
    if card < 0:
        push_effects(game, play.effects, HERO, target, Origin.CONSUMABLE, play.symbol)
    else:
        index = new_card(game, rules, 0)
        print_card(game, rules, game.fight.cards[index], card)
        game.fight.board.energy += play.cost
        pay_and_start(game, rules, index, target)
    end_step(game, rules, bench, bench.seen, False)


@noinline_kernel
def _summarise_play(game: Game, rules: Rules, bench: Bench, play: Play, card: int, summary: Summary) -> None:
    bench.subject = play.symbol
    clear(bench.now)
    clear(bench.each_turn)
    set_board(game, rules, bench, BARE)
    _try(game, rules, bench, play, card)
    bench.bare = bench.seen
    # A relic that it gives is not its own work.
    if has_lasting_effects(game, rules, bench) and bench.bare.of[Gain.RELIC] == 0:
        summary.wants = wanted_by_listeners(game, rules, bench)
        add_lasting_effects(game, rules, bench, card == _OPTION)
    _add_typical(game, rules, bench, play, card, summary)
    _add_second_enemy(game, rules, bench, play, card, summary)
    summary.wants |= _wanted(game, rules, bench, play, card) | (play.aim == Aim.CONSTRUCT) << Gain.DEPLOY
    summary.damages |= play.damages
    summary.hits = 0 if summary.varies else min(bench.bare.hits, 1000)
    _write(bench, summary)


@kernel
def _add_typical(game: Game, rules: Rules, bench: Bench, play: Play, card: int, summary: Summary) -> None:
    total = bench.early
    clear(total)
    for board in range(BOARDS):
        set_board(game, rules, bench, board)
        _try(game, rules, bench, play, card)
        for gain in range(GAINS):
            total.of[gain] += bench.seen.of[gain]
            summary.varies |= _FORECAST >> gain & 1 != 0 and bench.seen.of[gain] != bench.bare.of[gain]
    for gain in range(GAINS):
        mean = (2 * total.of[gain] + BOARDS) // (2 * BOARDS)
        # Stacks that are there already may leave no room for more.
        bench.now.of[gain] += max(mean, bench.bare.of[gain]) if _is_given(bench, gain) else mean


@kernel
def _is_given(bench: Bench, gain: int) -> bool:
    return bench.roles.statuses[gain] != NONE and bench.bare.of[gain] > 0


@kernel
def _add_second_enemy(game: Game, rules: Rules, bench: Bench, play: Play, card: int, summary: Summary) -> None:
    # On the last board, where most conditions hold.
    set_board(game, rules, bench, BOARDS - 1)
    _try(game, rules, bench, play, card)
    alone = bench.seen.of[Gain.DAMAGE]
    set_board(game, rules, bench, BOARDS - 1)
    add_enemy(game, rules, FIRST_ENEMY + 1, ENEMY_HP)
    _try(game, rules, bench, play, card)
    area = bench.now.of[Gain.DAMAGE] * max(0, min(bench.seen.of[Gain.DAMAGE] - alone, alone)) // max(1, alone)
    bench.now.of[Gain.AREA_DAMAGE], bench.now.of[Gain.DAMAGE] = area, bench.now.of[Gain.DAMAGE] - area
    set_board(game, rules, bench, BARE)
    add_enemy(game, rules, FIRST_ENEMY + 1, ENEMY_HP)
    _try(game, rules, bench, play, card)
    for gain in range(GAINS):
        more = 0 if gain == Gain.DAMAGE else bench.seen.of[gain] - bench.bare.of[gain]
        bench.now.of[gain] += more * _CROWD // 10
        summary.spreads |= more > 0 and gain in DEBUFFS


@kernel
def _wanted(game: Game, rules: Rules, bench: Bench, play: Play, card: int) -> int:
    """A mask of the gains after which it does more, or which it spends."""
    wants = 0
    for probed in range(GAINS):
        if bench.probes[probed] > 0:
            set_board(game, rules, bench, BARE)
            raise_level(game, rules, bench, probed, bench.probes[probed])
            _try(game, rules, bench, play, card)
            is_wanted = probed not in DEBUFFS and probed != Gain.BLOCK and bench.seen.of[probed] < 0
            for gain in range(GAINS):
                is_wanted |= bench.seen.of[gain] > bench.bare.of[gain]
            # At its cap, a status that is doubled gains nothing.
            is_wanted |= bench.bare.of[probed] == 0 and bench.early.of[probed] > 0 and bench.roles.statuses[probed] >= 0
            wants |= is_wanted << probed
    return wants


@noinline_kernel
def _summarise_aura(game: Game, rules: Rules, bench: Bench, row: int, summary: Summary) -> None:
    defined = rules.auras[row]
    bench.subject = defined.symbol
    clear(bench.now)
    clear(bench.each_turn)
    set_board(game, rules, bench, BARE)
    add_aura(game, rules, HERO, row, Origin.RELIC)
    begin_step(game, rules, bench, bench.now)
    push_effects(game, defined.on_pickup, HERO, HERO, Origin.RELIC, defined.symbol)
    end_step(game, rules, bench, bench.now, False)
    summary.wants = wanted_by_listeners(game, rules, bench)
    add_lasting_effects(game, rules, bench, True)
    _write(bench, summary)


@kernel
def _write(bench: Bench, summary: Summary) -> None:
    for gain in range(GAINS):
        now = max(-_MOST_TENTHS, min(bench.now.of[gain], _MOST_TENTHS))
        each_turn = max(-_MOST_TENTHS, min(bench.each_turn.of[gain], _MOST_TENTHS))
        summary.now[gain], summary.each_turn[gain] = now, each_turn
        summary.touches |= (now != 0 or each_turn != 0) << gain
        summary.gives |= (now > 0 or each_turn > 0) << gain
