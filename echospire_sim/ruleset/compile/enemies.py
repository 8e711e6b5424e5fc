"""Compiles an enemy: its trait, and its moves with their conditions, weights and cycles."""

import re

from echospire_sim.core import tables
from echospire_sim.core.vocabulary import Lifetime, Targeting
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.compile import rules_text as text
from echospire_sim.ruleset.compile.fixed_amounts import fixed_for_move
from echospire_sim.ruleset.compile.resolve_effects import resolve_effects
from echospire_sim.ruleset.compile.resolve_entries import resolve_aura
from echospire_sim.ruleset.compile.writer import TableWriter
from echospire_sim.ruleset.plans.formulas import Expression, has_roll
from echospire_sim.ruleset.plans.scope import Actor, Scope
from echospire_sim.ruleset.schema.effects import CycleStep, EnemyMove
from echospire_sim.ruleset.schema.entries import Enemy

# A weighted roll keeps its candidates in one mask.
MAX_MOVES = 60


def compile_enemy(writer: TableWriter, scope: Scope, enemy: Enemy, row: int) -> None:
    unit = writer.rules.units[row]
    unit.symbol = writer.index.symbol(scope.prefix, enemy.name)
    scope = scope.fresh(actor=Actor.ENEMY, attacks=True, moves=_name_moves(scope, enemy))
    trait = resolve_aura(scope, enemy, enemy.name, Lifetime.COMBAT)
    unit.hp, unit.minion, unit.tags = enemy.hp, enemy.minion, writer.index.tag_bits(enemy.tags)
    unit.trait = writer.own_aura(trait)
    writer.texts[scope.owner] = text.joined(_write_scaling(writer, scope, enemy, unit), text.aura_text(trait))
    count = sum(len(move.cycle or [move]) for move in enemy.moves)
    if count > MAX_MOVES:
        scope.report((*scope.owner, "moves"), f"an enemy has at most {MAX_MOVES} moves, cycles included.")
    unit.moves, rows = writer.span("moves", count)
    unwritten = iter(rows)
    for number, move in enumerate(enemy.moves):
        path = (*scope.owner, "moves", number)
        condition = scope.fresh(has_target=False).formula(move.condition, (*path, "if"))
        steps = _steps(move, path)
        if move.cycle and (move.effects or move.weight):
            scope.report(path, "a cycle takes 'if', and its effects go in its steps. It cannot have a weight.")
        for position, (step_path, step) in enumerate(steps):
            written = next(unwritten)
            written.targeting = Targeting[(step.targeting or move.targeting or enemy.targeting).upper()]
            written.weight = move.weight or 0
            written.cycle = len(steps) if move.cycle and position == 0 else 0
            rolls = _write_step(writer, scope.fresh(), step, step_path, condition, written)
            unit.rolls |= rolls or written.weight > 0


def _id_and_name(step: CycleStep, path: KeyPath) -> tuple[str, str]:
    place = "_".join(str(key + 1) for key in path if isinstance(key, int))
    slug = re.sub(r"[^a-z0-9]+", "_", (step.name or "").lower()).strip("_")
    return step.id or slug or f"move_{place}", step.name or (step.id or "").replace("_", " ").title() or f"Move {place}"


def _name_moves(scope: Scope, enemy: Enemy) -> dict[str, str]:
    """Gives each a symbol, and their names by id. Moves that share one count as the same move."""
    named = [
        _id_and_name(step, path)
        for number, move in enumerate(enemy.moves)
        for path, step in _steps(move, (*scope.owner, "moves", number))
    ]
    for key, name in named:
        scope.index.symbol(f"{scope.prefix}.{key}", name)
    return dict(named)


def _write_scaling(writer: TableWriter, scope: Scope, enemy: Enemy, unit: tables.Unit) -> str:
    """Gives its text."""
    if enemy.hp_scaling is None:
        return ""
    path = (*scope.owner, "hp_scaling")
    formula = scope.fresh(has_target=False).formula(enemy.hp_scaling, path)
    unit.hp_scaling = writer.formula(formula)
    return f"Arrives with HP equal to {text.spell(formula)}."


def _steps(move: EnemyMove, path: KeyPath) -> list[tuple[KeyPath, CycleStep]]:
    if not move.cycle:
        return [(path, move)]
    return [((*path, "cycle", position), step) for position, step in enumerate(move.cycle)]


def _write_step(
    writer: TableWriter, scope: Scope, step: CycleStep, path: KeyPath, condition: Expression, move: tables.MoveRow
) -> bool:
    """Write one move, and say whether it rolls."""
    rows = resolve_effects(scope, step.effects, (*path, "effects"))
    move.symbol = scope.index.symbol(f"{scope.prefix}.{_id_and_name(step, path)[0]}")
    move.effects, move.condition = writer.effects(rows), writer.condition(condition)
    move.fixed = fixed_for_move(rows, move.effects.first)
    move.attacks = any(row.attack for row in rows)
    writer.texts[path] = text.move_text(rows, condition)
    writer.short_texts[path] = text.beyond_intent(rows)
    formulas = [condition, *(part for row in rows for part in row.formulas())]
    return any(map(has_roll, formulas))
