"""What the engine makes of one enemy or one map, taken out of its run for a designer to look at.

These set up with the core's kernels as plain Python, which is quick enough and compiles no more than `Game` does.
"""

from typing import NamedTuple

from echospire_sim.core import state
from echospire_sim.core.combat.bodies import spawn
from echospire_sim.core.combat.turns import start_fight
from echospire_sim.core.limits import FIRST_ENEMY, HERO, MAX_NUMBER, NONE
from echospire_sim.core.run.quests import enter_realm
from echospire_sim.core.run.realm_map import reveal_realm
from echospire_sim.core.run.travel import start_scaled_fight
from echospire_sim.core.step import advance, deal_run
from echospire_sim.game.game import Game
from echospire_sim.game.setup import hero_setup
from echospire_sim.game.view import View, Viewer
from echospire_sim.ruleset.content import Content

TURNS = 12


class FightSetting(NamedTuple):
    """Where in the game a fight is. The realm and the tier count from 1."""

    quest: str
    difficulty: str
    realm: int = 1
    tier: int = 1


class EnemyScaling(NamedTuple):
    realm: int
    hp_percent: int
    damage_percent: int
    hp: int


class SampleTurn(NamedTuple):
    turn: int
    move: str | None
    damage: int
    hits: int
    block: int
    statuses: dict[str, int]
    # By any cause, such as a trigger or a summoned enemy.
    hp_lost: int


def enemy_scaling(content: Content, enemy: str, stage: FightSetting) -> EnemyScaling:
    record = _run_at_realm(content, stage, 0)
    start_scaled_fight(record, content.rules, NONE)
    body, board = spawn(record, content.rules, FIRST_ENEMY, content.rows["enemies"][enemy], 0), record.fight.board
    return EnemyScaling(stage.realm, board.enemy_hp_percent, board.enemy_damage_percent, body.max_hp)


def timeline(content: Content, enemy: str, scaled: EnemyScaling, seed: int, hp_left_percent: int) -> list[SampleTurn]:
    """Its first turns alone against a hero who does nothing."""
    record, rules = _new_run(content, _idle_hero(content), seed), content.rules
    record.setup.opponents[0].unit, record.setup.opponent_count = content.rows["enemies"][enemy], 1
    record.run.progress.realm = scaled.realm - 1
    start_fight(record, rules, NONE, scaled.hp_percent, scaled.damage_percent)
    hero, body = record.fight.bodies[HERO], record.fight.bodies[FIRST_ENEMY]
    body.hp, hp = max(1, body.hp * hp_left_percent // 100), hero.hp
    advance(record, rules)
    game, turns = Game.at(content, record, None, [], []), list[SampleTurn]()
    while not game.over and len(turns) < TURNS:
        view = game.view()
        while not game.over and record.fight.board.turn == view["turn"]:
            game.step(game.actions()[-1])
        turns.append(_turn(content, view, hp - hero.hp))
        hp = hero.hp
    return turns


def sample_map(content: Content, map_id: str, seed: int) -> list[list[View]]:
    """Its layers with no fog, as the default quest deals them, or else another that uses it."""
    rules, quests = content.pack.rules, content.pack.quests
    uses = [(key, at) for key in quests for at, leg in enumerate(quests[key].realms, 1) if leg.map == map_id]
    if not uses:
        alone = {"quests": {rules.default_quest: {"realms": [{"map": map_id}]}}}
        return sample_map(content.changed([alone]), map_id, seed)
    quest, realm = min(uses, key=lambda use: use[0] != rules.default_quest)
    record = _run_at_realm(content, FightSetting(quest, rules.default_difficulty, realm), seed)
    reveal_realm(record, content.rules)
    return list(Viewer(record, content).view()["map"]["layers"])


def _turn(content: Content, view: View, hp_lost: int) -> SampleTurn:
    enemy = view["enemies"][0]
    intent = enemy["intent"] or {}
    damage, hits, block = (intent.get(name, 0) for name in ("damage", "hits", "block"))
    statuses = {content.names[status]: stacks for status, stacks in enemy["statuses"].items()}
    return SampleTurn(view["turn"], content.names.get(intent.get("move", "")), damage, hits, block, statuses, hp_lost)


def _idle_hero(content: Content) -> state.Setup:
    setup = hero_setup(content, None, None)
    setup.hp = setup.max_hp = MAX_NUMBER
    return setup


def _new_run(content: Content, setup: state.Setup, seed: int) -> state.Game:
    record = state.Game(setup=setup)
    deal_run(record, content.rules, seed)
    return record


def _run_at_realm(content: Content, stage: FightSetting, seed: int) -> state.Game:
    setup = _idle_hero(content)
    setup.quest, setup.difficulty = content.rows["quests"][stage.quest], content.rows["difficulties"][stage.difficulty]
    setup.tier = stage.tier - 1
    record = _new_run(content, setup, seed)
    for realm in range(1, stage.realm):
        enter_realm(record, content.rules, realm)
    return record
