"""`replay`: plays a stored run again, and makes sure that it is the same run."""

import re
import threading
from contextlib import suppress
from pathlib import Path

from echospire_policies.registry import PolicySpec, find_policy
from echospire_sim.analysis.stored_sweep import EditedContentError
from echospire_sim.errors import InputError, JobError, quoted
from echospire_sim.formatting import Row
from echospire_sim.game.game import ENTRY_KERNELS, Game, IllegalActionError
from echospire_sim.report.results import Results, open_results
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.plan import Shard
from echospire_sim.runner.player import WorkerInputs, engine_version
from echospire_sim.runner.playout import play_batch
from echospire_sim.runner.request import find_policies
from echospire_sim.runner.selection import cell_spec
from echospire_sim.runner.shards import play_shard
from echospire_sim.runner.storing.stored_runs import MOST_DIFFERENCES, read_tables, run_differences
from echospire_sim.shell_commands import command_line
from echospire_sim.telemetry.manifest import INDEX_BITS, Cell, StoredShard


def open_for_replay(folder: str) -> Results:
    """Edited content is one of the differences that a replay checks for, and so fails as the others do."""
    try:
        return open_results(folder)
    except EditedContentError as error:
        raise JobError(str(error)) from None


def replay(results: Results, run_id: int | str, policy: str | Path | None = None) -> Game:
    """Play a stored run again, and return its finished `Game`.

    It raises `JobError` if the run cannot be played as it was stored, as happens when the engine has changed.

    - `results`: the sweep that holds the run.
    - `run_id`: the run's id, from the `runs` table or a finding.
    - `policy`: the file of the policy that played it. Python code in a results folder that is new to this machine
      runs only if you name it here.
    """
    stored, index = _locate(results, run_id)
    experiment = results.manifest.experiment
    cell = experiment.cells[stored.cell]
    content = results.content_of(cell.variant, index)
    if experiment.collected:
        return _persons_run(results, content, cell, int(run_id))
    spec = _policy(results, cell.policy_id, policy)
    inputs = WorkerInputs({cell.variant: content}, {cell.policy_id: spec})
    inputs.warm_up([play_batch, *ENTRY_KERNELS])
    files = play_shard(inputs, Shard(cell, experiment.seed, range(index, index + 1), stored.cell), threading.Event())[1]
    rows = read_tables(files)
    results.fetch(*rows)
    then = {table: results.file(stored, table).read_bytes() for table in rows}
    differences = run_differences(read_tables(then), rows, [int(run_id)])
    if differences:
        raise JobError(
            f"run {run_id} no longer plays as it was stored, so it is not shown: "
            f"{'; '.join(differences[:MOST_DIFFERENCES])}. {_why(results, cell, spec)}"
        )
    row = rows["runs"].row(0, named=True)
    game = inputs.player(cell).play_stepwise(row["seed"])
    # The transcript comes from a second playing, which a user's policy may not repeat.
    if not _ends_as(game, row):
        raise JobError(f"run {run_id} is not shown: {cell.policy_id} does not play the same way twice.")
    game.spec = cell_spec(cell)
    return game


def _ends_as(game: Game, row: Row) -> bool:
    totals = game.record.ledger.run
    return game.over and all(getattr(totals, name, one) == one for name, one in row.items() if isinstance(one, int))


def _persons_run(results: Results, content: Content, cell: Cell, run_id: int) -> Game:
    """From its actions."""
    row, own = (results.table(name).filter(run_id=run_id).collect().row(0, named=True) for name in ("runs", "people"))
    game = Game.of(content, cell_spec(cell.model_copy(update={"unlocks": row["unlocks"]})), row["seed"])
    with suppress(IllegalActionError):
        for code in own["actions"]:
            game.step(code)
    if not _ends_as(game, row):
        raise JobError(f"run {run_id} no longer plays as it was stored, since the engine has changed.")
    return game


def stored_cell(results: Results, run_id: int | str) -> Cell:
    return results.manifest.experiment.cells[_locate(results, run_id)[0].cell]


def _why(results: Results, cell: Cell, policy: PolicySpec) -> str:
    manifest = results.manifest
    changed = {
        "engine": engine_version() != manifest.engine,
        "policy": policy.version != manifest.policies[cell.policy_id],
    }
    if names := [name for name in changed if changed[name]]:
        return f"The {' and the '.join(names)} changed since this sweep."
    return (
        "The engine and the policy are as they were, so the policy's play varies, or it loads a file that has changed."
    )


def _locate(results: Results, run_id: int | str) -> tuple[StoredShard, int]:
    """The shard that holds a run, and the run's index in its cell."""
    if re.fullmatch(r"\s*[0-9]{1,20}\s*", str(run_id)):
        cell_id, index = divmod(int(run_id), 1 << INDEX_BITS)
        ids = [cell.first_run_id >> INDEX_BITS for cell in results.manifest.experiment.cells]
        for shard in results.manifest.shards:
            if ids[shard.cell] == cell_id and 0 <= index - shard.first < shard.runs:
                return shard, index
    query = command_line("echospire", "query", results.folder, "SELECT run_id, outcome FROM runs LIMIT 5")
    raise InputError(f"{results.folder}: has no run {quoted(run_id)}. Find one with: {query}")


def _policy(results: Results, policy_id: str, given: str | Path | None) -> PolicySpec:
    if given is not None or "." not in policy_id:
        return next(iter(find_policies(given or policy_id).values()))
    file = results.folder / results.manifest.policy_path(policy_id)
    policy = find_policy(file)
    # A results folder may come from anyone, so its code runs only if this user has run it before, or asks.
    if policy.module == "own" and not policy.copy.exists():
        raise InputError(
            f"{file}: this run was played by Python code that is new to this machine. Read it, then add --policy {file}"
        )
    return policy
