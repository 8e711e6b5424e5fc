"""Tunables: the numbers of an entry that make it stronger or weaker, and which way each works."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from echospire_sim.core.vocabulary import Quantity
from echospire_sim.measuring.directions import direction
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.effects import Effect, Modifiers
from echospire_sim.ruleset.schema.modifiers import BURDENS, OF_STACKS, SHORT_FORMS
from echospire_sim.ruleset.warnings.effect_lists import is_playable


@dataclass(frozen=True)
class Tunable:
    path: str
    value: int
    # 1 if its entry gets stronger as it grows, and -1 if weaker.
    sign: int
    locked: bool
    # The same number in the upgrade, which should keep its lead.
    upgrade: tuple[str, int] | None = None

    def stepped(self, stronger: bool, share: float) -> int | None:
        """Its value after a step, if it can move that way. A cost may fall to zero, but a benefit not."""
        moved = self.value + max(1, round(abs(self.value) * share)) * self.sign * (1 if stronger else -1)
        return moved if moved * self.value > 0 or (moved > 0 if self.value == 0 else stronger) else None

    def changes(self, moved: int) -> dict[str, int]:
        """An upgrade that is already behind its card stays where it is, unless the card would pull further ahead."""
        if self.upgrade:
            path, upgraded = self.upgrade
            step = moved - self.value
            follows = (upgraded - self.value) * self.sign >= 0 or step * self.sign > 0
            if follows and (upgraded + step) * (self.value or 1) >= 0:
                return {self.path: moved, path: upgraded + step}
        return {self.path: moved}


def offer_tunables(content: Content, kind: str, key: str) -> list[Tunable]:
    """Of one of `cards` or `relics`, with a card's cost last."""
    entry, tunables = getattr(content.pack, kind)[key], item_tunables(content, kind, key)
    if kind == "cards" and is_playable(entry, version=0):
        cheaper = getattr(entry.upgrade, "cost", None)
        upgrade = None if cheaper is None or "upgrade.cost" in entry.locked else (f"cards.{key}.upgrade.cost", cheaper)
        tunables.append(Tunable(f"cards.{key}.cost", entry.cost, -1, "cost" in entry.locked, upgrade))
    return tunables


def hp_tunable(content: Content, kind: str, key: str) -> Tunable:
    entry = getattr(content.pack, kind)[key]
    return Tunable(f"{kind}.{key}.hp", entry.hp, 1, "hp" in entry.locked)


def toughest_first(content: Content, encounter_id: str) -> list[str]:
    enemies = dict.fromkeys(content.pack.encounters[encounter_id].enemies)
    return sorted(enemies, key=lambda key: -content.pack.enemies[key].hp)


def encounter_tunables(content: Content, key: str) -> list[Tunable]:
    """Its enemies' HP, and then their other numbers."""
    enemies = toughest_first(content, key)
    others = [tunable for enemy in enemies for tunable in item_tunables(content, "enemies", enemy)]
    return [*(hp_tunable(content, "enemies", enemy) for enemy in enemies), *others]


def item_tunables(content: Content, kind: str, key: str, part: str = "") -> list[Tunable]:
    """Of an entry, or of a `part` such as a class's `innate`. Benefits come before costs, and small numbers last."""
    entry = getattr(content.pack, kind)[key]
    holder, prefix = (getattr(entry, part), f"{part}.") if part else (entry, "")
    upgraded = getattr(getattr(holder, "upgrade", None), "model_extra", None) or {}
    amounts = [*_modifiers(getattr(holder, "modifiers", {}))]
    tunables = []
    for path, effect in _effects(holder):
        if effect.construct_id and kind != "constructs":
            tunables += item_tunables(content, "constructs", effect.construct_id)
        at = (kind, key, *(int(word) if word.isdigit() else word for word in f"{prefix}{path}".split(".")))
        if (effect.amount, effect.times) != (None, None) and (sign := direction(content, at)):
            amounts += [(f"{path}.amount", effect.amount, sign), (f"{path}.times", effect.times, sign)]
    for path, amount, sign in amounts:
        if isinstance(amount, int):
            tunables.append(Tunable(f"{kind}.{key}.{prefix}{path}", amount, sign, prefix + path in entry.locked))
        for name, way in _names(amount) if isinstance(amount, str) else ():
            if name in holder.values:
                inner = f"{prefix}values.{name}"
                follows = name in upgraded and f"upgrade.{name}" not in entry.locked
                upgrade = (f"{kind}.{key}.upgrade.{name}", upgraded[name]) if follows else None
                tunables.append(
                    Tunable(f"{kind}.{key}.{inner}", holder.values[name], sign * way, inner in entry.locked, upgrade)
                )
    # A value that is both a benefit and a cost is left out.
    one_way = [tunable for tunable in dict.fromkeys(tunables) if replace(tunable, sign=-tunable.sign) not in tunables]
    return sorted(one_way, key=lambda tunable: (tunable.sign * tunable.value <= 0, abs(tunable.value) < 2))


def _modifiers(written: Modifiers) -> Iterator[tuple[str, int | str | None, int]]:
    """Each amount, with its path and its sign."""
    if isinstance(written, dict):
        amounts = [(word, amount, SHORT_FORMS[word][0]) for word, amount in written.items()]
    else:
        amounts = [
            (f"{number}.{change}", getattr(rule, change), Quantity[rule.of.upper()])
            for number, rule in enumerate(written)
            for change in ("add", "percent", "times", "cap", "set")
        ]
    for path, amount, quantity in amounts:
        if quantity not in OF_STACKS:
            yield f"modifiers.{path}", amount, -1 if quantity in BURDENS else 1


def _effects(holder: Any, prefix: str = "") -> Iterator[tuple[str, Effect]]:
    for number, effect in enumerate(getattr(holder, "effects", [])):
        yield f"{prefix}effects.{number}", effect
        for place, option in enumerate(effect.options or []):
            yield from _effects(option, f"{prefix}effects.{number}.options.{place}.")
    for field in ("triggers", "moves", "cycle"):
        for number, inner in enumerate(getattr(holder, field, None) or []):
            yield from _effects(inner, f"{prefix}{field}.{number}.")


def _names(formula: str) -> Iterator[tuple[str, int]]:
    """The names that a formula grows with (1) or shrinks with (-1). It is parsed, and never run."""
    try:
        yield from _within(ast.parse(formula.strip().lower(), mode="eval").body, 1)
    except (SyntaxError, RecursionError):
        return


def _within(node: ast.expr, way: int) -> Iterator[tuple[str, int]]:
    if isinstance(node, ast.Name):
        yield node.id, way
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        yield from _within(node.operand, -way)
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult) and isinstance(node.left, ast.UnaryOp):
        yield from _within(node.left, way)
        yield from _within(node.right, -way)
    elif isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Mod):
        yield from _within(node.left, way)
        yield from _within(node.right, -way if isinstance(node.op, ast.Sub | ast.Div | ast.FloorDiv) else way)
    elif isinstance(node, ast.Call):
        for argument in node.args:
            yield from _within(argument, way)
