"""Which of a finding's numbers the design fixes, and which a designer is free to change."""

from typing import Any

from echospire_sim.authoring.tunables import item_tunables
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.entries import KINDS
from echospire_sim.studies.hunt.grounds import Piece

_PLURALS = {kind.singular: plural for plural, kind in KINDS.items()}
# Of a hero, only these bear on a finding.
_PARTS = {"class": ("innate", "ultimate"), "faction": ("passive",)}


def described(content: Content, piece: Piece) -> dict[str, Any]:
    """`design` is `wholly` if content locks all of the piece's numbers, `partly` if some, and otherwise `not`."""
    kind = _PLURALS[piece.kind]
    owners = [(kind, piece.id)]
    if piece.kind == "encounter":
        owners = [("enemies", key) for key in dict.fromkeys(content.pack.encounters[piece.id].enemies)]
    numbers = {path: locked for owner in owners for path, locked in _numbers(content, *owner, piece).items()}
    free = [path for path, locked in numbers.items() if not locked]
    design = "not" if len(free) == len(numbers) else "partly" if free else "wholly"
    return piece._asdict() | {"splice": piece.splice or None, "design": design, "free_numbers": free}


def _numbers(content: Content, kind: str, key: str, piece: Piece) -> dict[str, bool]:
    """Whether each is locked, by the path that `--set` takes."""
    entry = getattr(content.pack, kind)[key]
    numbers: dict[str, bool] = {}
    paths = [name for name in ("cost", "hp") if hasattr(entry, name) and piece.kind != "class"]
    for part in _PARTS.get(piece.kind, ("",)):
        if holder := getattr(entry, part) if part else entry:
            paths += [f"{part}.values.{name}".lstrip(".") for name in holder.values]
            paths += [f"{part}.cooldown"] * (hasattr(holder, "cooldown") and bool(holder.effects))
            numbers |= {tunable.path: tunable.locked for tunable in item_tunables(content, kind, key, part)}
    if piece.upgraded:
        paths += [f"upgrade.{name}" for name, value in entry.upgrade if isinstance(value, int)]
    return {f"{kind}.{key}.{path}": path in entry.locked for path in paths} | numbers
