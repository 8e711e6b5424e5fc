"""EchoSpire's balance platform. The public names load on first use, so that importing this costs nothing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from echospire_sim.errors import InputError
    from echospire_sim.game.actions import Action
    from echospire_sim.game.game import Game
    from echospire_sim.report.results import Results, open_results
    from echospire_sim.ruleset.content import Content, load_content
    from echospire_sim.studies.builds import builds
    from echospire_sim.studies.collect.command import collect
    from echospire_sim.studies.compare import compare
    from echospire_sim.studies.hunt.command import hunt
    from echospire_sim.studies.replay import replay
    from echospire_sim.studies.review.command import review
    from echospire_sim.studies.seeds import seeds
    from echospire_sim.studies.sweep import sweep
    from echospire_sim.studies.synergies.command import synergies
    from echospire_sim.studies.train.command import train
    from echospire_sim.studies.tune.command import tune
    from echospire_sim.studies.value.command import value

__all__ = [
    "Action",
    "Content",
    "Game",
    "InputError",
    "Results",
    "builds",
    "collect",
    "compare",
    "hunt",
    "load_content",
    "open_results",
    "replay",
    "review",
    "seeds",
    "sweep",
    "synergies",
    "train",
    "tune",
    "value",
]

_HOMES = {
    "Action": "game.actions",
    "Content": "ruleset.content",
    "Game": "game.game",
    "InputError": "errors",
    "Results": "report.results",
    "load_content": "ruleset.content",
    "open_results": "report.results",
    "compare": "studies.compare",
    "value": "studies.value.command",
    "builds": "studies.builds",
    "synergies": "studies.synergies.command",
    "review": "studies.review.command",
    "seeds": "studies.seeds",
    "collect": "studies.collect.command",
    "hunt": "studies.hunt.command",
    "replay": "studies.replay",
    "sweep": "studies.sweep",
    "train": "studies.train.command",
    "tune": "studies.tune.command",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("echospire-sim")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
