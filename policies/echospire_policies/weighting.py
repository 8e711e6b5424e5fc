"""Weights, between their YAML and a `Taste`."""

from functools import cache
from importlib.resources import files

from echospire_policies.mind import Knob, Taste
from echospire_sim.core.vocabulary import Code, Gain, NodeKind
from echospire_sim.ruleset.documents import parse_yaml

Weights = dict[str, dict[str, int]]

SECTIONS: dict[str, type[Code]] = {"play": Gain, "draft": Gain, "between": Gain, "nodes": NodeKind, "knobs": Knob}
FITTED = "heuristic.fitted"


@cache
def weights_text(name: str) -> str:
    file = files("echospire_policies") / "weights" / f"{name}.yaml"
    return file.read_text("utf-8") if file.is_file() else ""


@cache
def base_weights(name: str) -> Weights:
    return dict(parse_yaml(weights_text(name), name).data or {})


@cache
def weights_for(name: str, mechanic: str) -> Weights:
    """`heuristic` has a fitted set for each class mechanic. A pack's own classes share them by their mechanic."""
    fitted = parse_yaml(weights_text(FITTED), FITTED).data or {} if name == "heuristic" else {}
    return dict(fitted.get(mechanic) or base_weights(name))


def as_taste(weights: Weights) -> Taste:
    taste = Taste()
    for section, entries in weights.items():
        for word, weight in entries.items():
            getattr(taste, section)[SECTIONS[section][word.upper()]] = weight
    return taste
