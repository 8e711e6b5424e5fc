"""Reads the board: the intents, whom to kill first, and what HP and damage are worth now."""

from echospire_policies.board import is_minion, sturdiest_enemy
from echospire_policies.evaluation.roles import stacks_in_role
from echospire_policies.evaluation.worth import percent_hurt
from echospire_policies.mind import Mind, Weight
from echospire_policies.turn_plan import BoardSummary, EnemySummary
from echospire_sim.core.effects.forecast_notes import intent_of
from echospire_sim.core.forecast.quick import forecast_intents
from echospire_sim.core.jit import bits, inline_kernel, kernel
from echospire_sim.core.limits import ENEMY_SLOTS, HERO, NONE
from echospire_sim.core.run.quests import is_last_node
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Ability, Gain, NodeKind, Quantity

MOST_TURNS = 80
# Keeps every sum of worths inside 32 bits.
MOST_POINTS = 9999


@kernel
def read_board(game: Game, rules: Rules, mind: Mind) -> None:
    scene = mind.plan.scene
    general = mind.weights.general
    board = game.fight.board
    hero = game.fight.bodies[HERO]
    scene.foe_count = scene.threat = scene.vip_threat = scene.first_hit = 0
    scene.fiercest_threat = NONE
    health = 0
    forecast_intents(game, rules)
    scene.sturdiest = sturdiest_enemy(game, rules)
    for slot in bits(board.alive & ENEMY_SLOTS):
        foe = _read_enemy(game, rules, mind, slot)
        health += 0 if foe.minion else foe.health
    scene.turns_left = min(MOST_TURNS, 10_000 * health // max(1, general[Weight.PACE] * board.enemy_hp_percent))
    if board.turn_limit > 0:
        scene.turns_left = min(scene.turns_left, 10 * (board.turn_limit - board.turn))
    worth = mind.weights.play[Gain.DAMAGE] + board.turn * general[Weight.IMPATIENCE]
    worth += min(scene.threat, 50) * general[Weight.PRESSURE] * 10 // max(10, board.enemy_hp_percent)
    for place in range(scene.foe_count):
        foe = scene.foes[place]
        foe.damage_worth = worth * general[Weight.MINION_PERCENT] // 100 if foe.minion else worth
        foe.bounty = general[Weight.KILL] * min(scene.turns_left, 40) // 20
    _price_hp(game, rules, mind)
    scene.kept_block = hero.bonus[Quantity.BLOCK_KEPT]
    scene.debt = stacks_in_role(game, rules, mind, HERO, Gain.DEBT)
    scene.income = board.base_energy + hero.bonus[Quantity.ENERGY] + scene.debt
    innate = game.run.progress.abilities[Ability.INNATE]
    is_rested = innate != NONE and board.turn >= board.ready_on_turn[Ability.INNATE]
    scene.relief = max(0, -rules.abilities[innate].summary.now[Gain.DEBT] // 10) if is_rested else 0


@inline_kernel
def _price_hp(game: Game, rules: Rules, mind: Mind) -> None:
    scene = mind.plan.scene
    general = mind.weights.general
    scene.hp_worth = general[Weight.HP] * (10_000 + percent_hurt(game) * general[Weight.FIGHT_FRAILTY]) // 10_000
    scene.victory = general[Weight.VICTORY]
    if game.ledger.combat.tier == NodeKind.BOSS:
        scene.hp_worth = scene.hp_worth * general[Weight.BOSS_HP_PERCENT] // 100
        if game.setup.quest == NONE or is_last_node(game, rules):
            scene.victory += scene.hp_worth * min(game.fight.bodies[HERO].hp, MOST_POINTS)


@inline_kernel
def _read_enemy(game: Game, rules: Rules, mind: Mind, slot: int) -> EnemySummary:
    scene = mind.plan.scene
    body = game.fight.bodies[slot]
    intent = intent_of(game, slot)
    damage = min(intent.damage, MOST_POINTS)
    threat, vip_threat = min(intent.hero_damage, MOST_POINTS), min(intent.vip_damage, MOST_POINTS)
    health = min(body.hp + body.block, MOST_POINTS)
    minion = is_minion(game, rules, slot)
    menace = 10 * damage + mind.weights.general[Weight.MENACE] * (
        1 + stacks_in_role(game, rules, mind, slot, Gain.PRIMING)
    )
    priority = menace * (mind.weights.general[Weight.MINION_PERCENT] if minion else 100) // health
    if scene.threat == 0 and threat > 0:
        scene.first_hit = threat // intent.hits
    scene.threat += threat
    scene.vip_threat += vip_threat
    if threat + vip_threat > scene.fiercest_threat:
        scene.fiercest, scene.fiercest_threat = slot, threat + vip_threat
    foe = _insert(scene, priority)
    foe.slot, foe.health, foe.block, foe.minion = slot, health, min(body.block, health), minion
    foe.threat, foe.vip_threat, foe.priority = threat, vip_threat, priority
    return foe


@inline_kernel
def _insert(scene: BoardSummary, priority: int) -> EnemySummary:
    place = scene.foe_count
    while place > 0 and scene.foes[place - 1].priority < priority:
        scene.foes[place] = scene.foes[place - 1]
        place -= 1
    scene.foe_count += 1
    return scene.foes[place]
