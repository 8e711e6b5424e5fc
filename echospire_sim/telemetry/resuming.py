"""Whether a folder holds the same sweep as the one asked for."""

from contextlib import suppress

from echospire_sim.authoring.differences import describe, differences
from echospire_sim.errors import InputError
from echospire_sim.files.locations import Location
from echospire_sim.ruleset.content import Content, load_content
from echospire_sim.telemetry.manifest import BASE_VARIANT, CONTENT, Cell, Manifest

_MOST_LINES = 12


def check_same_sweep(folder: Location, stored: Manifest, wanted: Manifest, content: Content) -> None:
    if found := _differences(stored, wanted):
        edits = _content_edits(folder, content) if stored.content != wanted.content else []
        raise InputError(
            f"{folder}: holds the results of another sweep, now left as they are. Choose a new folder for --out.",
            *(f"  {difference}" for difference in [*found, *edits]),
        )


def _content_edits(folder: Location, content: Content) -> list[str]:
    # Another release's content may not load, and its hash has been named already.
    with suppress(InputError):
        lines = describe(differences(load_content(folder / CONTENT), content)).splitlines()
        return [f"  {line}" for line in lines[:_MOST_LINES]] + ["  ..."] * (len(lines) > _MOST_LINES)
    return []


def _differences(stored: Manifest, wanted: Manifest) -> list[str]:
    def selected(manifest: Manifest, field: str) -> str:
        return ", ".join(sorted({str(getattr(cell, field)) for cell in manifest.experiment.cells}))

    compared: dict[str, tuple[object, object]] = {
        field: (selected(stored, field), selected(wanted, field)) for field in Cell.model_fields
    }
    compared["seed"] = stored.experiment.seed, wanted.experiment.seed
    compared["precision"] = stored.experiment.precision, wanted.experiment.precision
    compared["events"] = stored.experiment.events, wanted.experiment.events
    for name in (stored.experiment.variants.keys() & wanted.experiment.variants.keys()) - {BASE_VARIANT}:
        compared[f"variant {name}"] = stored.experiment.variants[name].content, wanted.experiment.variants[name].content
    for name in sorted(stored.experiment.variants.keys() & wanted.experiment.variants.keys()):
        there, here = (manifest.experiment.variants[name].players for manifest in (stored, wanted))
        for hero in sorted(there.keys() & here.keys()):
            # Variants mostly share their weights, and one line says that they have changed.
            if there[hero] != here[hero]:
                compared[f"weights of {hero}"] = there[hero], here[hero]
    compared["engine"] = stored.engine, wanted.engine
    for policy in stored.policies.keys() & wanted.policies.keys():
        compared[f"policy {policy}"] = stored.policies[policy], wanted.policies[policy]
        files = stored.policy_files.get(policy, {}), wanted.policy_files.get(policy, {})
        for name in sorted(files[0].keys() | files[1].keys()):
            compared[f"file {name} of {policy}"] = files[0].get(name, "none")[:16], files[1].get(name, "none")[:16]
    # More runs extend a sweep; fewer than it has played would leave rows that were not asked for.
    played = (shard.first + shard.runs for shard in stored.shards)
    compared["runs"] = max([wanted.experiment.runs, *played]), wanted.experiment.runs
    compared["content"] = stored.content, wanted.content
    return [f"{what}: {there} there, {here} now" for what, (there, here) in compared.items() if there != here]
