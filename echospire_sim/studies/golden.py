"""The golden gate: fixed runs under `scripted`, kept as transcripts beside the content."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator

from echospire_policies.catalogue import PolicySpec, find_policy
from echospire_sim.game.events import transcript
from echospire_sim.game.seeds import DEFAULT_SEED, parse_seed, seed_code
from echospire_sim.game.setup import RunSpec, checked_spec, run_setup
from echospire_sim.ruleset.command_lines import command_line
from echospire_sim.ruleset.content import Changes, Content, Patch, load_content
from echospire_sim.ruleset.documents import read_bytes, read_yaml
from echospire_sim.ruleset.errors import InputError, Problem, quoted
from echospire_sim.ruleset.fields import Id, Model, Whole, between, validated
from echospire_sim.ruleset.files import output_file
from echospire_sim.ruleset.schema import KINDS
from echospire_sim.ruleset.sources import GOLDEN_FOLDER, shipped_folder
from echospire_sim.runner.plan import seed_key
from echospire_sim.runner.player import Playbook, engine_version
from echospire_sim.runner.playout import run_seed
from echospire_sim.runner.stepwise import play_stepwise

FORMAT = 1
RUNS = 100
POLICY = "scripted"
INDEX = "baselines.yaml"
CONTEXT_LINES = 3
MOST_PROBLEMS = 5
# Fields that change no result.
_WORDS_ONLY = {"name", "flavor", "story", "ending", "hint", "lesson", "prompts", "leader", "locked", "campaign"}


def _checked_seed(written: str) -> str:
    try:
        return seed_code(parse_seed(written))
    except InputError:
        raise ValueError(f"{quoted(written)} is not a seed.") from None


class GoldenRun(Model):
    class_id: Id
    faction_id: Id
    seed: Annotated[str, AfterValidator(_checked_seed)]

    @property
    def name(self) -> str:
        return f"{self.class_id}-{self.faction_id}-{self.seed}"


class Index(Model):
    format: Annotated[Whole, between(1, FORMAT)]
    engine: str
    policy: str
    runs: list[GoldenRun]
    # A hash of each entry, so that a failure can say which changed.
    content: dict[str, str]


@dataclass
class Difference:
    """The first line at which a run leaves its baseline."""

    run: str
    seed: str
    place: str
    turn: int | None
    context: list[str]
    before: str
    after: str


@dataclass
class Verdict:
    runs: list[str]
    differences: list[Difference]
    # Which of content, policy and engine are not as they were, and the content's entries that changed.
    changed: list[str]
    changed_entries: list[str]

    @property
    def passed(self) -> bool:
        return not self.differences


def _golden_folder(content: str | Path | None) -> Path:
    return (shipped_folder() if content is None else Path(content)) / GOLDEN_FOLDER


def update_command(source: str | Path | None) -> str:
    """Without its `--content`, the command would rewrite the shipped game's baselines instead."""
    if source is None:
        return "echospire golden update"
    return f"echospire golden update --content {command_line(source) if Path(source).is_dir() else 'DIR'}"


def _without_words(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _without_words(item) for key, item in data.items() if key not in _WORDS_ONLY}
    return [_without_words(item) for item in data] if isinstance(data, list) else data


def _with_unnamed_moves(content: Content) -> Content:
    """A move's id is made from its name. Without one it goes by its place, and so survives a change of wording."""
    enemies = content.snapshot()["enemies"]
    for enemy in enemies.values():
        for move in enemy["moves"]:
            for step in [move, *move.get("cycle", ())]:
                step.pop("name", None)
    return content.changed([{"enemies": {key: {"moves": enemy["moves"]} for key, enemy in enemies.items()}}])


def _entry_hashes(content: Content) -> dict[str, str]:
    data = content.snapshot()
    return {
        f"{kind}.{key}": hashlib.sha256(json.dumps(_without_words(entry)).encode()).hexdigest()[:8]
        for kind in ("rules", *KINDS)
        for key, entry in data[kind].items()
        if key != "locked"
    }


def _planned_runs(content: Content) -> list[GoldenRun]:
    """The pairs in turn, with the seeds that a default sweep gives their first runs."""
    pairs = content.pairs(content.pack.rules.default_quest)
    if not pairs:
        raise InputError("this content has no class and faction that can go together.")
    turns = sorted((pairs[number % len(pairs)], number // len(pairs)) for number in range(max(RUNS, len(pairs))))
    return [
        GoldenRun(class_id=pair[0], faction_id=pair[1], seed=seed_code(run_seed(seed_key(DEFAULT_SEED, *pair), index)))
        for pair, index in turns
    ]


def _play(content: Content, policy: PolicySpec, run: GoldenRun) -> list[str]:
    """By ids and not names, so that a change of wording changes no baseline."""
    setup = run_setup(content, checked_spec(content, RunSpec(run.class_id, run.faction_id)))
    game = play_stepwise(content, setup, policy, policy.mind(content, setup), parse_seed(run.seed))
    return transcript(game.events, {})


def _ready(content: Content) -> PolicySpec:
    policy = find_policy(POLICY)
    Playbook.single(content, policy).warm_up()
    return policy


def update_golden(source: str | Path | None = None) -> tuple[Path, list[str]]:
    """Gives the folder, and the runs whose baselines changed."""
    content, folder = _with_unnamed_moves(load_content(source)), _golden_folder(source)
    if not folder.parent.is_dir():
        raise InputError(f"{source}: baselines are kept in a content folder. Make one with: echospire content init")
    policy, runs = _ready(content), _planned_runs(content)
    files = {folder / f"{run.name}.txt": "\n".join([*_play(content, policy, run), ""]) for run in runs}
    changed = [file for file, text in files.items() if not file.exists() or _lines(file) != text.splitlines()]
    for file in changed:
        with output_file(file) as write:
            write(files[file])
    for file in set(folder.glob("*-*-SPIRE-*.txt")) - files.keys():
        file.unlink()
    with output_file(folder / INDEX) as write:
        write(_index_yaml(content, policy, runs))
    return folder, [file.stem for file in changed]


def _index_yaml(content: Content, policy: PolicySpec, runs: list[GoldenRun]) -> str:
    lines = [f"format: {FORMAT}", f'engine: "{engine_version()}"', f'policy: "{policy.version}"', "runs:"]
    lines += [f"  - {{class_id: {run.class_id}, faction_id: {run.faction_id}, seed: {run.seed}}}" for run in runs]
    lines += ["content:", *(f'  {key}: "{value}"' for key, value in _entry_hashes(content).items())]
    return "\n".join(["# Written by `echospire golden update`.", *lines, ""])


def _lines(file: Path) -> list[str]:
    return read_bytes(file).decode("utf-8-sig", "replace").splitlines()


def _read_index(folder: Path) -> Index:
    document = read_yaml(folder / INDEX)
    index = validated(Index, document)
    if not index.runs:
        raise document.error([Problem(("runs",), "lists no runs.")])
    return index


def _read_baselines(source: str | Path | None) -> tuple[Index, list[list[str]]]:
    """The index, and the lines of each run in it."""
    folder, update = _golden_folder(source), update_command(source)
    if not (folder / INDEX).is_file():
        raise InputError(f"{folder}: holds no baselines. Make them with: {update}")
    try:
        index = _read_index(folder)
        return index, [_lines(folder / f"{run.name}.txt") for run in index.runs]
    except InputError as error:
        redo = f"Restore the baselines, or make them again with: {update}"
        raise InputError(*error.problems[:MOST_PROBLEMS], redo) from None


def check_golden(source: str | Path | None = None, patch: Iterable[Patch] = (), changes: Changes = ()) -> Verdict:
    content = _with_unnamed_moves(load_content(source, patch, changes))
    (index, baselines), policy = _read_baselines(source), _ready(content)
    pairs = content.pairs(content.pack.rules.default_quest)
    differences = []
    for run, baseline in zip(index.runs, baselines, strict=True):
        now = _play(content, policy, run) if (run.class_id, run.faction_id) in pairs else ["(no longer a legal pair)"]
        if difference := _first_difference(run, baseline, now):
            differences.append(difference)
    for hero, faction in sorted(set(pairs) - {(run.class_id, run.faction_id) for run in index.runs}):
        differences.append(Difference(f"{hero}-{faction}", "", "", None, [], "(no baseline)", "(a legal pair)"))
    hashes = _entry_hashes(content)
    entries = sorted(key for key in hashes.keys() | index.content.keys() if hashes.get(key) != index.content.get(key))
    sources = {"content": entries, "policy": policy.version != index.policy, "engine": engine_version() != index.engine}
    return Verdict([run.name for run in index.runs], differences, [name for name in sources if sources[name]], entries)


def _first_difference(run: GoldenRun, before: list[str], after: list[str]) -> Difference | None:
    place, turn = "the start", None
    for number, (old, new) in enumerate(zip_longest(before, after, fillvalue="(the end)")):
        if found := re.match(r" *(Node \d+)|.*(The fight ends)| *Turn (\d+)", old):
            place, turn = found[1] or place, int(found[3]) if found[3] else None
        if old != new:
            context = _context([line.strip() for line in before[:number]])
            return Difference(run.name, run.seed, place.lower(), turn, context, old.strip(), new.strip())
    return None


def _context(shared: list[str]) -> list[str]:
    """The last few lines that both have, and the choice that led to them, however long ago."""
    recent, earlier = shared[-CONTEXT_LINES:], shared[:-CONTEXT_LINES]
    choices = [number for number, line in enumerate(shared) if line.startswith(">")]
    if not choices or choices[-1] >= len(earlier):
        return recent
    return [earlier[choices[-1]], *["..."] * (choices[-1] < len(earlier) - 1), *recent]
