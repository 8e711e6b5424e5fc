"""The options that several commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer


def _option(name: str, about: str, panel: str, metavar: str | None = None) -> Any:
    return typer.Option(name, help=about, rich_help_panel=panel, metavar=metavar, show_default=False)


def _ids(name: str, about: str) -> Any:
    return _option(name, f"{about} Repeatable.", "Selection", "ID")


Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Folder = Annotated[
    str, typer.Argument(metavar="DIR", help="The folder of a sweep, or its s3:// URL.", show_default=False)
]
Packs = Annotated[
    list[str] | None,
    typer.Argument(metavar="[OLD] [NEW]", help="One pack is compared with the shipped game.", show_default=False),
]
Out = Annotated[
    str | None, typer.Option(metavar="DIR", help="A folder or an s3:// URL. The default is a new folder in results/.")
]

ContentSource = Annotated[
    str | None,
    _option("--content", "A content folder, or a server's URL. The default is the shipped game.", "Content", "DIR"),
]
Patches = Annotated[
    list[Path] | None, _option("--patch", "YAML to merge over the content. Repeatable.", "Content", "FILE")
]
Settings = Annotated[
    list[str] | None,
    _option("--set", "One change, such as cards.CARD.cost=2. Repeatable.", "Content", "PATH=VALUE"),
]
Unlocks = Annotated[list[str] | None, _ids("--unlock", "Start with this unlock, such as an elite deck.")]

_POLICIES = (
    "random, greedy_damage, greedy_survival, heuristic (the default), scripted, search, search:STEPS, "
    "or a .yaml or .py file."
)
# By the keys of `RunOptions`.
SHARED = {
    "classes": Annotated[list[str] | None, _ids("--class", "The default is all.")],
    "factions": Annotated[list[str] | None, _ids("--faction", "The default is all.")],
    "policies": Annotated[list[str] | None, _ids("--policy", _POLICIES)],
    "difficulties": Annotated[list[str] | None, _ids("--difficulty", "The default is the pack's.")],
    "quest": Annotated[list[str] | None, _ids("--quest", "The default is the pack's.")],
    "tiers": Annotated[
        list[int] | None, _option("--tier", "Of a quest with tiers, from 1. Repeatable.", "Selection", "N")
    ],
    "unlocks": Unlocks,
    "runs": Annotated[int | None, _option("--runs", "Runs in each cell.", "Selection", "N")],
    "seed": Annotated[
        str | None, _option("--seed", "A number or a SPIRE- code. The default is fixed.", "Selection", "SEED")
    ],
    "content": ContentSource,
    "patch": Patches,
    "changes": Settings,
    "workers": Annotated[
        int | None,
        _option("--workers", "The default is one for each core, here or in the cluster.", "Where to run", "N"),
    ],
    "backend": Annotated[
        str | None, _option("--backend", "local (threads, the default) or ray.", "Where to run", "NAME")
    ],
    "address": Annotated[
        str | None, _option("--address", "Join a Ray cluster: auto, or HOST:PORT.", "Where to run", "ADDRESS")
    ],
}
CONTENT = ("content", "patch", "changes")
PLACEMENT = ("workers", "backend", "address")


def shared(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command these options of `SHARED`, or all. Those that were typed arrive in its last `**` parameter."""
    hints = {name: SHARED[name] for name in names or SHARED}
    added = [Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=hint) for name, hint in hints.items()]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_typed(**values: Any) -> None:
            command(**{name: value for name, value in values.items() if value is not None or name not in hints})

        *own, _ = signature(command).parameters.values()
        vars(with_typed)["__signature__"] = Signature([*own, *added])
        with_typed.__annotations__ = command.__annotations__ | hints
        return with_typed

    return decorate


def given(**options: Any) -> dict[str, Any]:
    """Only the options that were typed, so that each default is written once, in the function called."""
    return {name: value for name, value in options.items() if value is not None}
