"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer


def _option(name: str, about: str, panel: str, metavar: str | None = None) -> Any:
    return typer.Option(name, help=about, rich_help_panel=panel, metavar=metavar, show_default=False)


Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The folder of a sweep.", show_default=False)]

ContentSource = Annotated[
    str | None, _option("--content", "A content folder. The default is the shipped game.", "Content", "DIR")
]
Patches = Annotated[
    list[Path] | None, _option("--patch", "YAML to merge over the content. Repeatable.", "Content", "FILE")
]
Settings = Annotated[
    list[str] | None,
    _option("--set", "One change, such as cards.CARD.cost=2. Repeatable.", "Content", "PATH=VALUE"),
]

Classes = Annotated[list[str] | None, _option("--class", "Repeatable. The default is all.", "Selection", "ID")]
Factions = Annotated[list[str] | None, _option("--faction", "Repeatable. The default is all.", "Selection", "ID")]
Policies = Annotated[
    list[str] | None,
    _option(
        "--policy",
        "random, greedy_damage, greedy_survival or heuristic (the default). Repeatable.",
        "Selection",
        "ID",
    ),
]
Difficulties = Annotated[
    list[str] | None, _option("--difficulty", "Repeatable. The default is rules.default_difficulty.", "Selection", "ID")
]
Quests = Annotated[
    list[str] | None, _option("--quest", "Repeatable. The default is rules.default_quest.", "Selection", "ID")
]
Tiers = Annotated[
    list[int] | None, _option("--tier", "Of a quest that has tiers, from 1. Repeatable.", "Selection", "N")
]
Unlocks = Annotated[
    list[str] | None,
    _option("--unlock", "Start with this unlock, such as an elite deck. Repeatable.", "Selection", "ID"),
]
Seed = Annotated[str | None, _option("--seed", "A number or a SPIRE- code. The default is fixed.", "Selection", "SEED")]

Workers = Annotated[int | None, _option("--workers", "The default is one for each core.", "Where to run", "N")]
Backend = Annotated[str | None, _option("--backend", "local (threads, the default) or ray.", "Where to run", "NAME")]
Address = Annotated[str | None, _option("--address", "Join this Ray cluster.", "Where to run", "ADDRESS")]


def given(**options: Any) -> dict[str, Any]:
    """Only the options that were typed, so that each default is written once, in the function called."""
    return {name: value for name, value in options.items() if value is not None}
