"""Weights, between their YAML and a `Weights`."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, RootModel

from echospire_policies.mind import Weight, Weights
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.vocabulary import Gain, NodeKind
from echospire_sim.files.yaml_documents import read_yaml
from echospire_sim.ruleset.schema.fields import Id, Model, Number, validated, word

WeightTable = dict[str, dict[str, int]]

SECTIONS: dict[str, type[Code]] = {"play": Gain, "draft": Gain, "between": Gain, "nodes": NodeKind, "knobs": Weight}
# Files that users have fitted call the general weights this.
_FIELDS = {"knobs": "general"}
FITTED = "heuristic.fitted"
FOLDER = Path(str(files("echospire_policies"))) / "weights"
OTHER_NAMES: dict[str, str] = read_yaml(FOLDER / "names.yaml").data

_Gains = dict[Annotated[str, word("gain", [*Gain.words(), *OTHER_NAMES])], Number]


class _Set(Model):
    play: _Gains = Field(default={})
    draft: _Gains = Field(default={})
    between: _Gains = Field(default={})
    nodes: dict[Annotated[str, word("kind of node", NodeKind.words())], Number] = Field(default={})
    knobs: dict[Annotated[str, word("weight", [*Weight.words(), *OTHER_NAMES])], Number] = Field(default={})


class _Fitted(RootModel[dict[Id, _Set]]):
    pass


@cache
def weights_text(name: str) -> str:
    file = FOLDER / f"{name}.yaml"
    # Only a policy's version is made of this, so a fault in it is left for `read_weights` to name.
    return file.read_text("utf-8", "replace") if file.is_file() else ""


@cache
def read_weights(file: Path) -> dict[str, Any]:
    """One set of weights or, from the fitted file, a set for each mechanic. A policy may have no file."""
    if not file.is_file():
        return {}
    model: type[BaseModel] = _Fitted if file.stem == FITTED else _Set
    return validated(model, read_yaml(file)).model_dump(exclude_unset=True)


def base_weights(name: str) -> WeightTable:
    return read_weights(FOLDER / f"{name}.yaml")


def weights_for(name: str, mechanic: str) -> WeightTable:
    """`heuristic` has a fitted set for each class mechanic. A pack's own classes share them by their mechanic."""
    fitted = read_weights(FOLDER / f"{FITTED}.yaml") if name == "heuristic" else {}
    return fitted.get(mechanic) or base_weights(name)


def weights_record(table: WeightTable) -> Weights:
    weights = Weights()
    for section, entries in table.items():
        for name, weight in entries.items():
            getattr(weights, _FIELDS.get(section, section))[SECTIONS[section][OTHER_NAMES.get(name, name).upper()]] = (
                weight
            )
    return weights
