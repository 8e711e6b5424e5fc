"""What an account has already been paid for, of a run that retraces another.

Two runs with one seed and setting are the same playthrough for as long as their actions agree. The hero, the snapshot
and the lasting upgrades do not tell them apart, since any of those can change while the same actions still play.
"""

from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import Session

from echospire_sim.game.career import deck_unlocks
from echospire_sim.game.game import Game, IllegalActionError
from echospire_sim.service.storage.tables import StoredRun

_SETTING = ("user_id", "seed", "class_id", "faction_id", "quest_id", "difficulty", "tier")
_AMOUNTS = ("xp", "currency")


class AlreadyPaid(NamedTuple):
    run_id: UUID
    # The actions that both runs began with.
    steps: int


def unpaid_summary(session: Session, run: StoredRun, game: Game) -> tuple[dict[str, Any], bool]:
    """The summary less what was paid before, and whether any of the run is new. The account's lock must be held."""
    summary, overlap = game.summary(), _longest_overlap(session, run, game)
    if overlap is None:
        return summary, True
    is_new = overlap.steps < run.step
    earlier = _summary_after(game, overlap.steps) if is_new else summary
    paid = {name: min(earlier[name], summary[name]) for name in _AMOUNTS}
    if any(paid.values()) or (game.over and not is_new):
        summary["already_paid"] = paid | {"run_id": str(overlap.run_id)}
    return summary | {name: summary[name] - paid[name] for name in _AMOUNTS}, is_new


def _longest_overlap(session: Session, run: StoredRun, game: Game) -> AlreadyPaid | None:
    """With the runs that have ended and been paid. Of equals, the first to end."""
    query = (
        select(StoredRun.id, StoredRun.status, StoredRun.save["actions"], StoredRun.save["unlocks"])
        .where(
            StoredRun.pays,
            StoredRun.summary.is_not(None),
            *(getattr(StoredRun, name) == getattr(run, name) for name in _SETTING),
        )
        .order_by(StoredRun.updated_at)
    )
    overlaps, deck = [], deck_unlocks(game.content, run.save["unlocks"])
    for run_id, status, actions, unlocks in session.execute(query):
        if deck_unlocks(game.content, unlocks) == deck:
            pairs = zip(actions, run.save["actions"], strict=False)
            steps = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
            # With other numbers, the same last action may bring an ending that the other run never reached.
            ends_otherwise = game.over and steps == run.step and status != game.outcome
            overlaps.append(AlreadyPaid(run_id, steps - ends_otherwise))
    return max(overlaps, key=lambda overlap: overlap.steps, default=None)


def _summary_after(game: Game, steps: int) -> dict[str, Any]:
    assert game.spec
    again = Game.of(game.content, game.spec, game.seed)
    # A run that began under an earlier release's rules may not play again all the way.
    with suppress(IllegalActionError):
        for code in game.codes[:steps]:
            again.step(code)
    return again.summary()
