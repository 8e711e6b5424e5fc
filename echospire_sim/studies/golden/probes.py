"""The probes that a pack has, by name. Each depends only on its name and on the content."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from echospire_sim.runner.player import files_hash
from echospire_sim.studies.golden import career_probes, fight_probes, rule_probes, run_probes
from echospire_sim.studies.golden.prober import Prober
from echospire_sim.studies.golden.sample import Section

_OF_RULES: dict[str, Callable[[Prober], Iterator[Section]]] = {
    "career": career_probes.probe_career,
    "limits": rule_probes.probe_limits,
    "mechanics": rule_probes.probe_mechanics,
    "mutations": rule_probes.probe_mutations,
    "rewards": rule_probes.probe_rewards,
    "shop": rule_probes.probe_shop,
}
_OF_ENTRIES: dict[str, Callable[[Prober, str], Iterator[Section]]] = {
    "cards": fight_probes.probe_card,
    "relics": fight_probes.probe_relic,
    "consumables": fight_probes.probe_consumable,
    "statuses": fight_probes.probe_status,
    "keywords": fight_probes.probe_keyword,
    "constructs": fight_probes.probe_construct,
    "enemies": fight_probes.probe_enemy,
    "encounters": fight_probes.probe_encounter,
    "events": run_probes.probe_event,
    "services": run_probes.probe_service,
    "classes": partial(fight_probes.probe_hero, "classes"),
    "factions": partial(fight_probes.probe_hero, "factions"),
    "minigames": run_probes.probe_minigame,
    "environments": partial(fight_probes.probe_passive_rule, "environments"),
    "run_rules": partial(fight_probes.probe_passive_rule, "run_rules"),
    "realms": run_probes.probe_realm,
    "unlocks": run_probes.probe_unlock,
    "maps": run_probes.probe_map,
    "quests": run_probes.probe_quest,
    "difficulties": run_probes.probe_difficulty,
}
PROBED_KINDS = ("rules", *_OF_ENTRIES)


def probe_names(prober: Prober) -> list[str]:
    of_entries = [f"{kind}.{key}" for kind in _OF_ENTRIES for key in prober.entries[kind]]
    return [*(f"rules.{key}" for key in _OF_RULES), *of_entries]


def play_probe(prober: Prober, name: str) -> list[Section]:
    kind, _, key = name.partition(".")
    if kind == "rules" and key in _OF_RULES:
        return list(_OF_RULES[key](prober))
    if key in prober.entries.get(kind, ()):
        return list(_OF_ENTRIES[kind](prober, key))
    return [Section("(no longer in the pack)", [])]


def probes_version() -> str:
    """Changes with any code or fixture that decides what a probe plays or records."""
    folder = Path(__file__).parent
    shared = [folder / name for name in ("fixtures.yaml", "sample.py", "prober.py", "trials.py")]
    return files_hash([*sorted(folder.glob("*probes.py")), *shared])
