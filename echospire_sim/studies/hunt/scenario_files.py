"""Writes the folder of scenarios that a hunt leaves."""

from pathlib import Path
from typing import Any

from echospire_sim.authoring.yaml_editing.layout import item_lines, pair_lines
from echospire_sim.errors import InputError, os_errors_as
from echospire_sim.files.writing import output_file
from echospire_sim.game.seeds import DEFAULT_SEED
from echospire_sim.shell_commands import command_line
from echospire_sim.studies.hunt.findings import Finding
from echospire_sim.studies.hunt.reproduction import Reproduction
from echospire_sim.studies.hunt.search_space import TARGET, TARGET_PATCH


def claim_folder(folder: Path) -> None:
    """Make a new folder or take an empty one, before the work that it is to hold."""
    with os_errors_as(f"--out: {folder} cannot be used as a folder"):
        folder.mkdir(parents=True, exist_ok=True)
        is_taken = any(folder.iterdir())
    if is_taken:
        raise InputError(f"--out: {folder} already holds files, and was left alone. Name a new or empty folder.")


def patch_between(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """The patch that turns one snapshot into another."""
    patch = {}
    for key in before | after:
        was, now = before.get(key), after.get(key)
        if was != now:
            patch[key] = patch_between(was, now) if isinstance(was, dict) and isinstance(now, dict) else now
    return patch


def write_scenario(file: Path, found: Finding, seen: Reproduction, patch: dict[str, Any], source: str | None) -> None:
    """Write a scenario that carries the hunt's changes to its content, and add it and its command to the finding."""
    scenario = dict(seen.scenario)
    actions = scenario.pop("actions")
    if any(enemy["id"] == TARGET for enemy in scenario.get("enemies", ())):
        patch = patch | {"enemies": patch.get("enemies", {}) | TARGET_PATCH["enemies"]}
    title = f"With {', '.join(found['pieces']) or 'the starter deck'}: {found['meaning']}."
    lines = [f"# {title}", *[f"# Play it with --seed {seen.seed}."] * (seen.seed != DEFAULT_SEED)]
    for key, value in (scenario | ({"content": patch} if patch else {})).items():
        lines += pair_lines(key, value, 0, 2)
    lines += ["actions:" if actions else "actions: []", *(line for step in actions for line in item_lines(step, 2, 2))]
    with output_file(file) as write:
        write("\n".join(lines) + "\n")
    options = ["--content", source] if source else []
    options += ["--seed", str(seen.seed)] * (seen.seed != DEFAULT_SEED)
    found.update(scenario=str(file), command=command_line("echospire", "fight", file, *options))
