"""Whether more of an effect is good for whoever has it.

These run the core's kernels as plain Python, since a report must not wait for the compiler.
"""

import threading
from dataclasses import replace
from functools import lru_cache

from echospire_sim.core.effects.triggers import push_effects
from echospire_sim.core.limits import FIRST_CONSTRUCT, FIRST_ENEMY, HERO
from echospire_sim.core.runtime.records import allocate, raw_bytes
from echospire_sim.core.state import Game
from echospire_sim.core.tables import EffectRow, Span
from echospire_sim.core.vocabulary import Gain, Origin
from echospire_sim.errors import KeyPath
from echospire_sim.measuring.boards import add_enemy, set_board
from echospire_sim.measuring.gains import begin_step, end_step
from echospire_sim.measuring.records import Bench, Tally
from echospire_sim.measuring.roles import assign_roles
from echospire_sim.measuring.samples import ENEMY_HP, TRIED_ROW, new_bench
from echospire_sim.ruleset.content import Content

# Any other gain is good. Those at 0 may work either way, and a card that is exhausted has been discarded too.
_WORTH = dict.fromkeys((Gain.HP_COST, Gain.SCAR, Gain.DEBT, Gain.DISCARD, Gain.SACRIFICE), -1)
_WORTH |= dict.fromkeys((Gain.MUTATE, Gain.REMOVE, Gain.LAST_HP, Gain.FIGHT), 0)
_BOARD, _LESS, _MORE = 2, 1, 2
_ONE_AT_A_TIME = threading.Lock()


def direction(content: Content, path: KeyPath) -> int:
    """For the effect written there: 1 if its entry gains by more of it, -1 if it loses, and 0 if neither shows."""
    resolved = content.writer.index.resolved
    written = [plan for version in resolved.effects.get(path[:-1], ()) for plan in version if plan.path == path]
    plan = next(iter(written), resolved.switched_off.get(path))
    if plan is None or plan.options:
        return 0
    by_enemy, worths = path[0] == "enemies", []
    source = FIRST_ENEMY if by_enemy else FIRST_CONSTRUCT if path[0] == "constructs" else HERO
    target = HERO if by_enemy else FIRST_CONSTRUCT if plan.at_construct else FIRST_ENEMY
    for amount in (_LESS, _MORE):
        row = EffectRow()
        tried = replace(plan, amount=amount, times=1, condition=1, only=1, tag="", save=0, size=1, on_death=False)
        content.writer.write_effect(row, replace(tried, look=0 if plan.look == 0 else amount))
        worths.append(_worth(content, bytes(raw_bytes(row)), source, target))
    (less, fewer), (more, stacks) = worths
    # A status that does nothing at once is taken at its word.
    change = more - less or (stacks - fewer) * (-1 if plan.is_debuff else 1)
    sign = ((change > 0) - (change < 0)) * (-1 if by_enemy else 1)
    # What is paid may be what a later effect grows with.
    return max(0, sign) if plan.save else sign


@lru_cache(maxsize=4)
def _bench(content: Content) -> tuple[Game, Bench]:
    game, bench = allocate(Game), new_bench(content)
    assign_roles(game, content.rules, bench)
    return game, bench


@lru_cache(maxsize=4096)
def _worth(content: Content, row: bytes, source: int, target: int) -> tuple[int, int]:
    """To the hero; and the stacks that it leaves on the hero's side, less those on the other."""
    rules, tally = content.rules, Tally()
    with _ONE_AT_A_TIME:
        game, bench = _bench(content)
        raw_bytes(rules.effects[TRIED_ROW])[:] = row
        set_board(game, rules, bench, _BOARD)
        add_enemy(game, rules, FIRST_ENEMY + 1, 2 * ENEMY_HP)
        game.fight.bodies[FIRST_ENEMY].block = _MORE
        begin_step(game, rules, bench, tally)
        frame = push_effects(game, Span(first=TRIED_ROW, end=TRIED_ROW + 1), source, target, Origin.EVENT, 1)
        frame.card = frame.own_card = 0
        end_step(game, rules, bench, tally, False)
        tally.of[Gain.LATER_ENERGY] += game.fight.board.base_energy
    return sum(_WORTH.get(gain, 1) * tally.of[gain] for gain in Gain), tally.stacks
