"""The options that several commands share."""

from collections.abc import Callable
from functools import partial, wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer


def _option(panel: str, name: str, about: str, metavar: str) -> Any:
    return typer.Option(name, help=about, rich_help_panel=panel, metavar=metavar, show_default=False)


_content, _selection, _placement = (partial(_option, panel) for panel in ("Content", "Selection", "Where to run"))


def _ids(name: str, about: str) -> Any:
    return _selection(name, f"{about} Repeatable.", "ID")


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
    str | None, _content("--content", "A pack, results or a server's URL. The default is the shipped game.", "DIR")
]
Patches = Annotated[list[Path] | None, _content("--patch", "YAML to merge over the content. Repeatable.", "FILE")]
Settings = Annotated[
    list[str] | None, _content("--set", "One change, such as cards.CARD.cost=2. Repeatable.", "PATH=VALUE")
]
Unlocks = Annotated[list[str] | None, _ids("--unlock", "Start with this unlock, such as an elite deck.")]

_POLICIES = (
    "novice, regular, expert, expert:STEPS, random, greedy_damage, greedy_survival, heuristic, scripted, search, "
    "search:STEPS, or a .yaml or .py file."
)
# By the keys of `RunOptions`.
SHARED = {
    "classes": Annotated[list[str] | None, _ids("--class", "The default is all.")],
    "factions": Annotated[list[str] | None, _ids("--faction", "The default is all.")],
    "policies": Annotated[list[str] | None, _ids("--policy", _POLICIES)],
    "difficulties": Annotated[list[str] | None, _ids("--difficulty", "The default is the pack's.")],
    "quest": Annotated[list[str] | None, _ids("--quest", "The default is the pack's.")],
    "tiers": Annotated[list[int] | None, _selection("--tier", "Of a quest with tiers, from 1. Repeatable.", "N")],
    "unlocks": Unlocks,
    "runs": Annotated[int | None, _selection("--runs", "Runs in each cell.", "N")],
    "seed": Annotated[str | None, _selection("--seed", "A number or a SPIRE- code. The default is fixed.", "SEED")],
    "content": ContentSource,
    "patch": Patches,
    "changes": Settings,
    "adapt": Annotated[
        bool | None,
        _content(
            "--adapt/--no-adapt", "Let the learned players first train on what was edited. It is on by default.", ""
        ),
    ],
    "workers": Annotated[
        int | None, _placement("--workers", "The default is one for each core, here or in the cluster.", "N")
    ],
    "backend": Annotated[str | None, _placement("--backend", "local (threads, the default) or ray.", "NAME")],
    "address": Annotated[str | None, _placement("--address", "Join a Ray cluster: auto, or HOST:PORT.", "ADDRESS")],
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
