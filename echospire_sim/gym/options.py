"""The keywords that both environments take, checked and loaded."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypedDict

from echospire_policies.delegation import checked_delegation
from echospire_policies.registry import find_policy
from echospire_sim.core.state import Setup
from echospire_sim.errors import InputError, quoted
from echospire_sim.game.scenarios.loading import load_scenario
from echospire_sim.game.setup import RunSpec, checked_spec, run_setup
from echospire_sim.ruleset.content import Changes, Content, Patch, load_content
from echospire_sim.ruleset.schema.entries import NO_FACTION
from echospire_sim.runner.arrays.games import ArraySettings
from echospire_sim.runner.arrays.names import observation_names
from echospire_sim.runner.request import given_keywords, listed, parse_options
from echospire_sim.studies.adapt.requests import adapted_for

_OF_A_RUN = ("class_id", "faction", "difficulty", "quest", "tier", "unlocks")


class EnvOptions(TypedDict, total=False):
    """The keywords that both environments take. None means the default."""

    # The hero's class. The default is the pack's first.
    class_id: str | None
    # The hero's faction. The default is the first that takes that class.
    faction: str | None
    # The default is the pack's.
    difficulty: str | None
    # The default is the pack's.
    quest: str | None
    # The tier of a quest that has them, counted from 1.
    tier: int | None
    # The unlocks that the hero starts with.
    unlocks: str | Iterable[str] | None
    # A scenario's file or mapping, in place of all the above. An episode is then its one fight.
    scenario: str | Path | Mapping[str, Any] | None
    # As in `RunOptions`.
    content: str | Path | Content | None
    # As in `RunOptions`.
    patch: Patch | Iterable[Patch] | None
    # As in `RunOptions`.
    changes: Changes | None
    # The kinds of decision, from `DECISIONS`, that a built-in policy makes for you.
    delegate: str | Iterable[str] | None
    # That policy. The default is `regular`.
    delegate_to: str | None
    # Whether that policy first trains on what was edited. It does by default.
    adapt: bool | None
    # Whether observations also say what each action in a fight would do.
    forecasts: bool | None
    # Nothing is drawn, so this can only be None.
    render_mode: None
    # The `names` of an earlier environment, so that each column keeps its meaning after an edit.
    names: Mapping[str, list[str]] | None


def parse_env_options(options: EnvOptions) -> ArraySettings:
    given = given_keywords(options, EnvOptions.__annotations__)
    if given.pop("render_mode", None):
        # Libraries that ask for pictures try again with none after this kind of error.
        raise TypeError("render_mode: the environments draw nothing. view() gives the game as data.")
    for name in ("adapt", "forecasts"):
        if given.get(name, True) not in (True, False):
            raise InputError(f"{name}: {quoted(given[name])} is neither True nor False.")
    places = "delegate", "delegate_to"
    delegation = checked_delegation(given.get("delegate"), given.get("delegate_to"), places)
    find_policy(delegation.policy, "delegate_to")
    content, setup = _start(given)
    names = observation_names(content, given.get("names"))
    if delegation.kinds:
        request = parse_options({"content": content, "policies": delegation.policy, "adapt": given.get("adapt")})
        heroes = [key for key, row in content.rows["classes"].items() if row == setup.hero_class]
        content = adapted_for(request, heroes).content
    return ArraySettings(content, setup, names, bool(given.get("forecasts")), delegation)


def check_reset_options(options: Mapping[str, Any] | None, *known: str) -> None:
    if extra := sorted((options or {}).keys() - {*known}):
        raise InputError(f"options: reset takes no {quoted(extra[0])}. Choose the game when you make the environment.")


def _start(given: dict[str, Any]) -> tuple[Content, Setup]:
    sources = given.get("content"), given.get("patch", ()), given.get("changes", ())
    if "scenario" in given:
        if extra := [name for name in _OF_A_RUN if name in given]:
            raise InputError(f"{', '.join(extra)}: a scenario says who fights. Write the hero there, or leave it out.")
        scenario = load_scenario(given["scenario"], *sources)
        return scenario.content, scenario.setup
    content = load_content(*sources)
    hero = content.find("classes", given.get("class_id", next(iter(content.pack.classes))), "class_id")
    faction = given.get("faction", next((faction for one, faction in content.pairs() if one == hero), NO_FACTION))
    where = given.get("difficulty"), given.get("quest"), given.get("tier", 1), (*listed(given.get("unlocks")),)
    return content, run_setup(content, checked_spec(content, RunSpec(hero, faction, *where)))
