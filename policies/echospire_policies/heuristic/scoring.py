"""What each set of plays would make the turn worth. Sets are scored several at a time."""

from echospire_policies.mind import Mind, Weight
from echospire_policies.turn_plan import Total
from echospire_sim.core.jit import inline_kernel, kernel, rarely
from echospire_sim.core.limits import HERO, VIP
from echospire_sim.core.runtime.simd import WIDTH, Lanes, column, counting_from, greater, highest, lesser, spread, where
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Gain

DEATH = 1 << 28
# Keeps a boost's worth inside 32 bits.
MOST_BOOSTED = 1 << 20


@kernel
def best_of(game: Game, rules: Rules, mind: Mind, first: int, end: int) -> int:
    """The earliest of the best sets from `first` up to `end`."""
    best, most = spread(first), spread(-4 * DEATH)
    for start in range(first, end, WIDTH):
        numbers = counting_from(start)
        value = _value(game, rules, mind, start)
        better = (value > most) & (numbers < end)
        best, most = where(better, numbers, best), where(better, value, most)
    return -highest(-where(most == highest(most), best, end))


@inline_kernel
def _part(mind: Mind, start: int, part: int) -> Lanes:
    return column(mind.plan.combinations, start, part)


@inline_kernel
def _value(game: Game, rules: Rules, mind: Mind, start: int) -> Lanes:
    scene = mind.plan.scene
    aimed, area = _part(mind, start, Total.DAMAGE), _part(mind, start, Total.AREA_DAMAGE)
    hp_cost = _part(mind, start, Total.HP_COST)
    threat, vip_threat = spread(scene.threat), spread(scene.vip_threat)
    value = _part(mind, start, Total.SURE_WORTH) - hp_cost * scene.hp_worth
    # A boost is a guess, so it adds worth but is not counted on to kill. 41 / 4096 stands for a hundredth.
    boosted = lesser((aimed + area) * _part(mind, start, Total.BOOST), MOST_BOOSTED) * 41 >> 8
    boost = boosted * scene.foes[0].damage_worth >> 4
    survivors = spread(0)
    for place in range(scene.foe_count):
        foe = scene.foes[place]
        spent = greater(lesser(aimed, foe.health - area), 0)
        aimed = aimed - spent
        dealt = lesser(area + spent, foe.health)
        dies = dealt == foe.health
        value += greater(dealt - foe.block, 0) * foe.damage_worth + where(dies, foe.bounty, 0)
        threat -= where(dies, foe.threat, 0)
        vip_threat -= where(dies, foe.vip_threat, 0)
        survivors += where(dies, 0, not foe.minion)
    won = scene.victory + max(0, scene.turns_left - 10) * scene.hp_worth // 2
    later = boost + _part(mind, start, Total.WORTH) + _aftermath(game, rules, mind, start, threat, vip_threat)
    return where(hp_cost >= game.fight.bodies[HERO].hp, -2 * DEATH, value + where(survivors > 0, later, won))


@inline_kernel
def _aftermath(game: Game, rules: Rules, mind: Mind, start: int, threat: Lanes, vip_threat: Lanes) -> Lanes:
    """What the turn is worth once the survivors have acted and the next has begun."""
    scene = mind.plan.scene
    general = mind.weights.general
    hero = game.fight.bodies[HERO]
    spare = game.fight.board.energy - _part(mind, start, Total.COST)
    value = _part(mind, start, Total.DRAWS) * (
        mind.weights.play[Gain.DRAW] + where(spare > 0, general[Weight.LIVE_DRAW], 0)
    )
    if rarely(scene.vip_threat):
        vip = game.fight.bodies[VIP]
        taunted = _part(mind, start, Total.TAUNTS) > 0
        threat = threat + where(taunted, vip_threat, 0)
        harm = vip_threat + where(vip_threat >= max(1, vip.hp + vip.block), 40, 0)
        value -= where(taunted, 0, harm * general[Weight.VIP_HP])
    lost = greater(threat - _part(mind, start, Total.PREVENTED), 0) - hero.block - _part(mind, start, Total.BLOCK)
    value += where(
        lost <= 0, general[Weight.FLAWLESS] + lesser(-lost, scene.kept_block) * general[Weight.KEPT_BLOCK], 0
    )
    overdrawn = greater(-spare, 0)
    debt = scene.debt + overdrawn - _part(mind, start, Total.COOLING)
    # Once there is debt, the innate that relieves it is a candidate, and already counted.
    debt = where(debt > 0, debt - lesser(overdrawn, scene.relief if scene.debt == 0 else 0), 0)
    value += debt * mind.weights.play[Gain.DEBT]
    lost = greater(lost, 0) + greater(debt - max(0, scene.income), 0) * mind.roles.debt_harm
    value -= lost * scene.hp_worth
    return where(lost + _part(mind, start, Total.HP_COST) >= hero.hp, value - DEATH, value)
