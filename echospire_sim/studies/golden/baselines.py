"""The files of a pack's `golden/` folder: an index, a transcript for each run, and the probes of each kind."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from echospire_sim.errors import InputError, InputProblem, quoted
from echospire_sim.files.writing import output_file
from echospire_sim.files.yaml_documents import read_bytes, read_yaml
from echospire_sim.ruleset.loading.sources import GOLDEN_FOLDER, shipped_folder
from echospire_sim.ruleset.schema.fields import ID_PATTERN, Model, Whole, between, validated
from echospire_sim.shell_commands import command_line
from echospire_sim.studies.golden.probes import PROBED_KINDS
from echospire_sim.studies.golden.runs import GoldenRun

FORMAT = 2
# The policy that plays the runs of each format.
POLICIES = {1: "scripted", 2: "heuristic"}
INDEX = "baselines.yaml"
PROBES_FOLDER = "probes"
MOST_PROBLEMS = 5


def _checked_probe(written: str) -> str:
    if not re.fullmatch(rf"({'|'.join(PROBED_KINDS)})\.{ID_PATTERN.pattern}", written):
        raise ValueError(f"{quoted(written)} is not a probe's name, which is a kind and an id.")
    return written


class BaselineIndex(Model):
    format: Annotated[Whole, between(1, FORMAT)]
    engine: str
    policy: str
    probing: str | None = None
    runs: list[GoldenRun]
    probes: list[Annotated[str, AfterValidator(_checked_probe)]] = Field(default=[])
    # A hash of each entry, so that a verdict can say which changed.
    content: dict[str, str]


@dataclass
class Baselines:
    index: BaselineIndex
    # The lines of each run and probe, by its name.
    lines: dict[str, list[str]]


def golden_folder(source: str | Path | None) -> Path:
    return (shipped_folder() if source is None else Path(source)) / GOLDEN_FOLDER


def update_command(source: str | Path | None) -> str:
    """Without its `--content`, the command would rewrite the shipped game's baselines instead."""
    if source is None:
        return "echospire golden update"
    return f"echospire golden update --content {command_line(source) if Path(source).is_dir() else 'DIR'}"


def _run_file(folder: Path, run: GoldenRun) -> Path:
    return folder / f"{run.name}.txt"


def _probe_file(folder: Path, name: str) -> Path:
    return folder / PROBES_FOLDER / f"{name.partition('.')[0]}.txt"


def _lines(file: Path) -> list[str]:
    return read_bytes(file).decode("utf-8-sig", "replace").splitlines()


def _probes_in(files: Iterable[Path]) -> dict[str, list[str]]:
    """A line that is not indented names a probe, and the indented ones after it are its own."""
    probes: dict[str, list[str]] = {}
    for file in files:
        lines: list[str] = []
        for line in filter(None, _lines(file)):
            if line.startswith(" "):
                lines.append(line)
            else:
                lines = probes.setdefault(line, [])
    return probes


def read_index(folder: Path) -> BaselineIndex:
    document = read_yaml(folder / INDEX)
    index = validated(BaselineIndex, document)
    if not index.runs:
        raise document.error([InputProblem(("runs",), "lists no runs.")])
    if index.format > 1 and not index.probes:
        raise document.error([InputProblem(("probes",), "lists no probes.")])
    return index


def read_baselines(source: str | Path | None) -> Baselines:
    folder, update = golden_folder(source), update_command(source)
    if not (folder / INDEX).is_file():
        raise InputError(f"{folder}: holds no baselines. Make them with: {update}")
    try:
        index = read_index(folder)
        probes = _probes_in(sorted({_probe_file(folder, name) for name in index.probes}))
        if lost := [name for name in index.probes if name not in probes]:
            raise InputError(*(f"{_probe_file(folder, name)}: has lost the probe {name}." for name in lost))
        return Baselines(index, probes | {run.name: _lines(_run_file(folder, run)) for run in index.runs})
    except InputError as error:
        redo = f"Restore the baselines, or make them again with: {update}"
        raise InputError(*error.problems[:MOST_PROBLEMS], redo) from None


def write_baselines(folder: Path, baselines: Baselines) -> list[str]:
    """Gives the runs and probes whose baselines changed. Files that the gate did not write are left alone."""
    index, lines = baselines.index, baselines.lines
    run_files = {_run_file(folder, run): lines[run.name] for run in index.runs}
    probe_files: dict[Path, list[str]] = {_probe_file(folder, kind): [] for kind in PROBED_KINDS}
    for name in index.probes:
        probe_files[_probe_file(folder, name)] += [name, *lines[name], ""]
    stored = _probes_in(file for file in probe_files if file.exists())
    stored |= {file.stem: _lines(file) for file in run_files if file.exists()}
    files = run_files | {file: written[:-1] for file, written in probe_files.items() if written}
    _write_changed(files | {folder / INDEX: _index_lines(index)})
    for file in {*folder.glob("*-*-SPIRE-*.txt"), *probe_files} - files.keys():
        file.unlink(missing_ok=True)
    return [name for name in lines if stored.get(name) != lines[name]]


def _write_changed(files: Mapping[Path, list[str]]) -> None:
    for file, lines in files.items():
        if not file.exists() or _lines(file) != lines:
            with output_file(file) as write:
                write("\n".join([*lines, ""]))


def _index_lines(index: BaselineIndex) -> list[str]:
    def inline(run: GoldenRun) -> str:
        return ", ".join(f"{key}: {value}" for key, value in run.model_dump(exclude_defaults=True).items())

    return [
        "# Written by `echospire golden update`.",
        f"format: {index.format}",
        *(f'{key}: "{getattr(index, key)}"' for key in ("engine", "policy", "probing")),
        "runs:",
        *(f"  - {{{inline(run)}}}" for run in index.runs),
        "probes:",
        *(f"  - {name}" for name in index.probes),
        "content:",
        *(f'  {key}: "{value}"' for key, value in index.content.items()),
    ]
