"""Finds the decisions of a run that the learned players would have taken otherwise, and measures what each cost."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np
import numpy.typing as npt
import polars as pl

from echospire_policies.registry import find_policy
from echospire_sim.analysis.findings.finding import IS_DISCOVERY
from echospire_sim.analysis.statistics import false_discovery_q, interval_p, paired_wins
from echospire_sim.core.vocabulary import Decision, Verb
from echospire_sim.game.actions import Action, describe
from echospire_sim.game.game import Game
from echospire_sim.runner.forks.rollouts import RolloutStart, RolloutTask, play_rollouts, play_short_rollouts
from echospire_sim.runner.judged_runs import RunJudge
from echospire_sim.runner.plan import in_chunks
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import RunRequest
from echospire_sim.runner.stepwise import decider
from echospire_sim.studies.even_game import stage_seed
from echospire_sim.telemetry.manifest import Cell

# Short rollouts narrow the doubts twice. Each round takes this many, and plays each this share of the whole rollouts.
_SCREENS = ((200, 0.0025), (16, 0.02))
# Those that are left share the whole rollouts, in these parts. A smaller loss than this could not be confirmed.
_PARTS, _LEAST_LOSS = (2, 2, 1, 1, 1), 0.015
# A unit of noise is a larger slip between fights than in one.
_FIGHT_WEIGHT = 0.25
_PLAYS_PER_TASK = 200
_PLACES: dict[int, str] = {
    Decision.ROUTE: ", on the map",
    Decision.REWARD: ", at a reward",
    Decision.SHOP: ", in a shop",
    Decision.SANCTUARY: ", in a Sanctuary",
    Decision.PICK_OPTION: ", at an event",
}
_Work = Callable[[WorkerInputs, RolloutTask, threading.Event], tuple[RolloutTask, npt.NDArray[Any]]]


class Doubt(NamedTuple):
    """A decision at which `expert` prefers another action."""

    step: int
    chosen: Action
    best: Action
    # Only to rank by.
    size: float


class Followed(NamedTuple):
    win_chance: list[float]
    places: list[str]
    doubts: list[Doubt]


def follow(played: Game, level: str) -> Followed:
    content, setup = played.content, played.record.setup
    game, found = Game(content, setup, played.seed), Followed([], [], [])

    def note() -> float:
        found.win_chance.append(game.win_chance(level))
        found.places.append(_place(game))
        return found.win_chance[-1]

    expert = find_policy("expert")
    decide = decider(game, expert, expert.mind(content, setup))
    for step, (code, judgement) in enumerate(RunJudge(content, setup).follow(game, played.codes)):
        chance = note()
        if not judgement.has_choice:
            continue
        chosen, best = (describe(game.record, content, one) for one in (code, cast("int", decide())))
        # The same card from another place in the hand is no other move.
        if best.code != code and (judgement.whole_loss > 0 or str(best) != str(chosen)):
            # Little can be lost where the run is all but decided.
            weight = math.sqrt(chance * (1 - chance) + 0.002) * (_FIGHT_WEIGHT if game.record.fight.board.active else 1)
            found.doubts.append(Doubt(step, chosen, best, (judgement.whole_loss + 1) * weight))
    note()
    return found


def _place(game: Game) -> str:
    record, content = game.record, game.content
    node = f"Node {record.run.progress.depth}" if record.run.progress.depth else "The start"
    if record.decision == Decision.PICK_CARD and not record.fight.board.active:
        return f"{node}, with a card to {Verb(content.rules.effects[record.work.pick.row].verb).word}"
    if not record.fight.board.active:
        return node + _PLACES.get(record.decision, "")
    encounter = content.pack.encounters[content.symbols[record.ledger.combat.encounter_id]]
    return f"{node}, turn {record.fight.board.turn} against {encounter.name}"


def confirmed_costs(request: RunRequest, cell: Cell, played: Game, doubts: list[Doubt]) -> pl.DataFrame:
    """The `step`, `loss`, `low`, `high` and `rollouts` of those that fresh rollouts confirm, the costliest first."""
    left, losses = sorted(doubts, key=lambda doubt: -doubt.size), dict[int, float]()
    schema = {"step": pl.Int64, "loss": pl.Float64, "low": pl.Float64, "high": pl.Float64, "rollouts": pl.Int64}
    largest = left[:1]
    with progress_bar("Playing other moves", len(_SCREENS) + 1, 0, request.progress) as advance:
        for number, (most, share) in enumerate(_SCREENS):
            left = left[:most]
            plays = dict.fromkeys(left, math.ceil(request.runs * share))
            chances = _rolled_out(request, cell, played, plays, play_short_rollouts, f"screen {number}")
            losses = {step: float(np.mean(best - chosen)) for step, (best, chosen) in chances.items()}
            left.sort(key=lambda doubt: -losses[doubt.step])
            advance(1)
        likely = [doubt for doubt in left if losses[doubt.step] >= _LEAST_LOSS]
        # The chance of winning has blind spots, so what the players themselves object to most is always tried.
        parts = dict(zip(dict.fromkeys([*likely[:1], *largest, *likely]), _PARTS, strict=False))
        each = request.runs / (2 * max(sum(parts.values()), sum(_PARTS[:2])))
        plays = {doubt: max(1, round(each * part)) for doubt, part in parts.items()}
        wins = _rolled_out(request, cell, played, plays, play_rollouts, "confirm")
        advance(1)
    rows = [(step, *paired_wins(*wins[step]), wins[step].shape[1]) for step in sorted(wins)]
    tested = pl.DataFrame(rows, schema, orient="row").with_columns(q_value=false_discovery_q(interval_p("loss")))
    return (
        tested.filter(IS_DISCOVERY, pl.col("low") > 0)
        .drop("q_value")
        .sort("loss", descending=True, maintain_order=True)
    )


def _rolled_out(
    request: RunRequest, cell: Cell, played: Game, plays: dict[Doubt, int], work: _Work, stage: str
) -> dict[int, npt.NDArray[Any]]:
    """By step: the results after the better action, and after the one that was taken."""
    seed, tasks = stage_seed(request, stage), []
    for (step, chosen, best, _), count in plays.items():
        starts = (*(RolloutStart(played.seed, (*played.codes[:step],), one.code) for one in (best, chosen)),)
        tasks += [RolloutTask(cell, seed, some, starts, True) for some in in_chunks(range(count), _PLAYS_PER_TASK)]
    parts: dict[int, dict[int, npt.NDArray[Any]]] = defaultdict(dict)
    with request.open_workers() as backend:
        for task, results in backend.map(work, tasks):
            parts[len(task.starts[0].codes)][task.runs.start] = results
    return {step: np.concatenate([some[first] for first in sorted(some)], axis=1) for step, some in parts.items()}
