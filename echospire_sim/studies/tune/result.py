"""`Tuning`: what a search came to, as confirmed on fresh seeds, and the patch that a designer reads."""

import textwrap
from dataclasses import asdict, dataclass, field
from typing import Any

import polars as pl

from echospire_sim.report.json_results import json_rows

VERDICT_START = "The target is"


@dataclass(frozen=True)
class TunedEdit:
    path: str
    before: int
    after: int
    # The paths that it sets: its own, and the same number in an upgrade.
    changes: dict[str, int]
    reason: str
    measured: str
    # For an edit toward the band: its change to the win rate of the cells that it reaches, with a 95% interval.
    effect: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Tuning:
    edits: list[TunedEdit]
    # One row for each cell, without the patch.
    before: pl.DataFrame
    # The same with the patch.
    after: pl.DataFrame
    # The findings named in `clear` that remain.
    flags: pl.DataFrame
    reached: bool
    verdict: str
    budget: int
    search_runs: int
    # The seed of the confirmation, which `sweep` takes.
    seed: int
    # The options that changed the content before it was tuned, as a shell takes them.
    on_top_of: str = ""
    # Each list of numbers that an edit is part of, whole.
    lists: dict[str, list[int]] = field(default_factory=dict)
    # How many times it searched and confirmed.
    rounds: int = 1
    # What it took for the learned players to adapt.
    adapted: dict[str, Any] | None = None

    def __repr__(self) -> str:
        edits = (f"{edit.path}: {edit.before} -> {edit.after}" for edit in self.edits)
        return "\n".join([self.verdict, *edits])

    @property
    def changes(self) -> dict[str, int]:
        """For `compare` or `load_content`."""
        return {path: value for edit in self.edits for path, value in edit.changes.items()}

    def document(self) -> dict[str, Any]:
        """As plain data, for JSON."""
        frames = {name: json_rows(getattr(self, name)) for name in ("before", "after", "flags")}
        totals = {name: value for name, value in vars(self).items() if name != "lists"}
        return totals | frames | {"edits": [asdict(edit) for edit in self.edits], "seed": str(self.seed)}

    def patch_text(self) -> str:
        runs = " or ".join(f"{count:,}" for count in self.after["runs"].unique(maintain_order=True))
        method = (
            f"The search took {self.search_runs:,} of {self.budget:,} runs. Figures are from {runs} other runs of "
            f"each cell, with --seed {self.seed}."
        )
        if self.on_top_of:
            method += f" It was confirmed on top of: {self.on_top_of}"
        tree: dict[str, Any] = {}
        for edit in sorted(self.edits, key=lambda edit: edit.path):
            for path, value in edit.changes.items():
                whole = self.lists.get(path.rpartition(".")[0])
                *parents, last = path.split(".")[: -1 if whole else None]
                branch = tree
                for key in parents:
                    branch = branch.setdefault(key, {})
                note = f"Was {edit.before}. {edit.reason} {edit.measured}" if path == edit.path else ""
                branch[last] = (whole or value, f"{branch.get(last, (0, ''))[1]} {note}".strip())
        return "\n".join([*_comment(self.verdict, ""), *_comment(method, ""), "", *(_lines(tree, "") or ["{}"]), ""])


def _lines(tree: dict[str, Any], indent: str) -> list[str]:
    lines = []
    for key, inner in tree.items():
        if isinstance(inner, dict):
            lines += [f"{indent}{key}:", *_lines(inner, f"{indent}  ")]
        else:
            lines += [*_comment(inner[1], indent), f"{indent}{key}: {inner[0]}"]
    return lines


def _comment(text: str, indent: str) -> list[str]:
    """Names are users' text, and nothing in one may end the comment."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.wrap(printable, 110, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# ")
