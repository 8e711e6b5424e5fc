"""Finds a policy by name, and gives it a mind."""

from importlib import import_module
from importlib.resources import files

from echospire_policies.mind import Knob, Mind, Policy
from echospire_sim.core.vocabulary import Gain, NodeKind
from echospire_sim.ruleset.documents import parse_yaml
from echospire_sim.ruleset.errors import InputError, typed_id, unknown

POLICIES = ("random", "greedy_damage", "greedy_survival", "heuristic")
_SECTIONS = {"in_fight": Gain, "between": Gain, "nodes": NodeKind, "knobs": Knob}


def find_policy(written: str, place: str) -> str:
    if typed_id(written) not in POLICIES:
        raise InputError(f"{place}: {unknown('policy', written, POLICIES)}")
    return typed_id(written)


def policy_kernel(name: str) -> Policy:
    choose: Policy = import_module(f"echospire_policies.{name}").choose
    return choose


def weights_text(name: str) -> str:
    file = files("echospire_policies") / "weights" / f"{name}.yaml"
    return file.read_text("utf-8") if file.is_file() else ""


def new_mind(name: str) -> Mind:
    mind = Mind()
    for section, weights in (parse_yaml(weights_text(name), name).data or {}).items():
        for word, weight in weights.items():
            getattr(mind, section)[_SECTIONS[section][word.upper()]] = weight
    return mind
