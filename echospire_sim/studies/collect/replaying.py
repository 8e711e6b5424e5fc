"""What the workers do with people's runs: first judge each, and then write those that still play as they did."""

import io
import threading
from dataclasses import dataclass
from typing import Any, NamedTuple

import polars as pl

from echospire_policies.learned.records import Level
from echospire_sim.core.actions import action_index, action_kind
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.runtime.records import first
from echospire_sim.core.vocabulary import Act, Decision
from echospire_sim.formatting import Row
from echospire_sim.game.game import Game, IllegalActionError
from echospire_sim.game.saves.format import reached
from echospire_sim.game.setup import run_setup
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.runner.batches import Batch, keep_run
from echospire_sim.runner.forks.rollouts import RolloutStart, RolloutTask, rollout_wins
from echospire_sim.runner.judged_runs import RunJudge
from echospire_sim.runner.plan import Shard
from echospire_sim.runner.player import Player, WorkerInputs, check_wanted, filled_batches
from echospire_sim.runner.shards import encode_shard
from echospire_sim.studies.collect.sources import PlayedRun
from echospire_sim.telemetry.manifest import HUMAN, Cell, StoredShard
from echospire_sim.telemetry.store import fingerprint
from echospire_sim.telemetry.tables import LEVEL_PLAYS

_PEOPLE: dict[str, Any] = dict.fromkeys(["run_id", "player", "key"], pl.UInt64) | {"actions": pl.List(pl.Int32)}
_PEOPLE |= {"judged": pl.Int32} | {f"{who}_loss": pl.Float64 for who in (HUMAN, *LEVELS)}
_PEOPLE |= {f"{level}_wins": pl.Int32 for level in LEVELS}
_PICKS: dict[str, Any] = {"run_id": pl.UInt64, "card_id": pl.String, "taken": pl.Boolean}
_PICKS |= dict.fromkeys(LEVELS, pl.Float64)


class JudgedRun(NamedTuple):
    run: PlayedRun
    figures: Row
    picks: list[Row]


@dataclass(frozen=True)
class PeopleTask:
    """Runs of one cell that also share their unlocks."""

    cell: Cell
    runs: tuple[PlayedRun, ...]

    def __str__(self) -> str:
        return f"{len(self.runs)} runs of {self.cell}"


def judge_runs(inputs: WorkerInputs, task: PeopleTask, stop: threading.Event) -> list[JudgedRun]:
    """Without those whose actions no longer lead where they did."""
    content = inputs.contents[task.cell.variant]
    judge, found = RunJudge(content, setup := run_setup(content, task.runs[0].spec)), []
    for run in task.runs:
        check_wanted(stop)
        try:
            judged = _judged(judge, game := Game(content, setup, run.seed), run)
        except IllegalActionError:
            continue
        found += [judged] * (reached(game.record) == run.reached)
    for level in LEVELS:
        player = Player.ready(content, setup, inputs.policies[level])
        for one in found:
            plays = RolloutTask(task.cell, one.run.key, range(LEVEL_PLAYS), (RolloutStart(one.run.seed),), False)
            one.figures[f"{level}_wins"] = int(rollout_wins(player, plays, stop).sum())
    return found


def _judged(judge: RunJudge, game: Game, run: PlayedRun) -> JudgedRun:
    record, content, numbers = game.record, game.content, [Level[level.upper()] for level in LEVELS]
    decisions, own, losses, picks = 0, 0.0, [0.0] * len(LEVELS), []
    for code, judgement in judge.follow(game, run.codes):
        if not judgement.has_choice:
            continue
        levels = [judgement.levels[number] for number in numbers]
        decisions, own = decisions + 1, own + judgement.loss
        losses = [loss + level.loss for loss, level in zip(losses, levels, strict=True)]
        wares = first(record.run.wares, record.run.progress.ware_count) if record.decision == Decision.REWARD else []
        for index, ware in enumerate(wares):
            taken = (action_kind(code), action_index(code)) == (Act.TAKE, index)
            chances = {name: level.takes[index] for name, level in zip(LEVELS, levels, strict=True)}
            picks.append({"card_id": content.symbols[content.rules.cards[ware.item].symbol], "taken": taken} | chances)
    figures = {f"{who}_loss": loss for who, loss in zip((HUMAN, *LEVELS), (own, *losses), strict=True)}
    return JudgedRun(run, figures | {"judged": decisions}, picks)


@dataclass(frozen=True)
class PeopleShard(Shard):
    judged: tuple[JudgedRun, ...] = ()
    # For each of them.
    players: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{len(self.runs)} runs of {self.cell}"


def write_runs(inputs: WorkerInputs, shard: PeopleShard, stop: threading.Event) -> tuple[StoredShard, dict[str, bytes]]:
    content, spec = inputs.contents[shard.cell.variant], shard.judged[0].run.spec
    setup, waiting = run_setup(content, spec), iter(shard.judged)

    def add_run(batch: Batch) -> None:
        check_wanted(stop)
        game = Game(content, setup, (run := next(waiting).run).seed)
        for code in run.codes:
            game.step(code)
        compiled(keep_run)(game.record, batch)

    batches = filled_batches(content, shard.runs, shard.cell.first_run_id, add_run)
    stored, files = encode_shard(content, shard, batches, unlocks=",".join(spec.unlocks))
    people, picks = [], []
    for index, player, (run, figures, offers) in zip(shard.runs, shard.players, shard.judged, strict=True):
        ids = {"run_id": shard.cell.first_run_id + index}
        people.append(ids | figures | {"player": player, "key": run.key, "actions": run.codes.tolist()})
        picks += [ids | offer for offer in offers]
    for table, frame in {"people": pl.DataFrame(people, _PEOPLE), "picks": pl.DataFrame(picks, _PICKS)}.items():
        frame.write_parquet(data := io.BytesIO(), compression="snappy")
        files[table] = data.getvalue()
        stored.files[table] = fingerprint(files[table])
    return stored, files
