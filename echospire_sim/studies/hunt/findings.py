"""A finding as plain data for the user: its sets, their count in real runs, and which numbers are locked."""

from typing import Any

import polars as pl

from echospire_sim.analysis.statistics import wilson
from echospire_sim.authoring.tunables import item_tunables
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.entries import KINDS
from echospire_sim.runner.request import RunRequest
from echospire_sim.studies.hunt.grouping import ComboGroup
from echospire_sim.studies.hunt.real_runs import ASSEMBLED, HAPPENED
from echospire_sim.studies.hunt.reproduction import CHECKING_FIGHTS, Reproduction
from echospire_sim.studies.hunt.search_space import Piece
from echospire_sim.studies.hunt.searcher import Pieces

Finding = dict[str, Any]

_SETTING = ("policy", "difficulty", "quest", "spire_tier")
_PLURALS = {kind.singular: plural for plural, kind in KINDS.items()}
# Of a hero, only these bear on a finding.
_PARTS = {"class": ("innate", "ultimate"), "faction": ("passive",)}


def finding(request: RunRequest, group: ComboGroup, seen: Reproduction) -> Finding:
    content, (pieces, spec) = request.content, group.example()
    hero = {"class": spec.class_id, "faction": spec.faction_id}
    details = [_described(content, piece) for piece in dict.fromkeys(pieces)]
    relies_on = [_described(content, Piece(word, hero[word])) for word in seen.relies_on]
    variants = [
        {"pieces": list(map(str, other)), "pairs": _pairs(group, other), ASSEMBLED: group.held(other)}
        for other in group.ranked()
    ]
    return {
        "kind": group.form.kind,
        "form": group.form.id,
        "meaning": group.form.meaning,
        "pieces": variants[0]["pieces"],
        "pairs": variants[0]["pairs"],
        "details": details,
        "relies_on": relies_on,
        "by_design": bool(details + relies_on) and all(one["design"] == "wholly" for one in details + relies_on),
        "needs_thin_deck": seen.needs_thin_deck,
        "bosses": seen.bosses,
        "example": hero | {"cap": seen.cap, "cause": seen.cause, "turn": seen.turn},
        "fights": CHECKING_FIGHTS,
        "shown": seen.shown,
        "common": [key for _, key in group.common],
        "variants": variants,
        "real_runs": _real_runs(group, request.runs),
    }


def _real_runs(group: ComboGroup, runs: int) -> list[dict[str, Any]]:
    """A row for each policy and setting, which are never pooled; the likeliest first."""
    rows = [
        (cell.policy_id, cell.difficulty, cell.quest_id, cell.spire_tier, runs, counts[ASSEMBLED], counts[HAPPENED])
        for cell, counts in group.counts.items()
    ]
    totals = pl.DataFrame(rows, [*_SETTING, "runs", ASSEMBLED, HAPPENED], orient="row").group_by(_SETTING).sum()
    low, high = wilson(pl.col(ASSEMBLED), pl.col("runs"))
    rated = totals.with_columns(rate=pl.col(ASSEMBLED) / pl.col("runs"), low=low, high=high)
    return rated.sort(-pl.col("rate"), *_SETTING).to_dicts()


def _pairs(group: ComboGroup, pieces: Pieces) -> list[str]:
    return sorted({f"{spec.class_id}/{spec.faction_id}" for spec in group.variants[pieces]})


def _described(content: Content, piece: Piece) -> dict[str, Any]:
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
