"""Writes a game into its run's rows, and pays for it in the transaction that ends it."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from echospire_sim.api.errors import ConflictError
from echospire_sim.api.models.runs import PLAYING
from echospire_sim.game.game import Game
from echospire_sim.game.saves.format import checkpoint, playthrough
from echospire_sim.game.setup import RunSpec
from echospire_sim.service.play import progress
from echospire_sim.service.play.heroes import check_idle
from echospire_sim.service.play.repeated_runs import unpaid_summary
from echospire_sim.service.storage.database import row_count
from echospire_sim.service.storage.tables import StoredHero, StoredRun, StoredStep, User, now

MAX_UNFINISHED = 200


def add_run(session: Session, user: User, hero: StoredHero | None, game: Game, **own: object) -> StoredRun:
    assert game.spec
    progress.check_allowed(game.content, user, hero, game.spec)
    if hero and not game.over:
        check_idle(session, hero)
    if row_count(session, StoredRun.user_id == user.id, StoredRun.status == PLAYING) >= MAX_UNFINISHED:
        raise ConflictError(f"An account may have {MAX_UNFINISHED} unfinished runs. Finish or abandon one first.")
    setting = {name: value for name, value in game.spec._asdict().items() if name != "unlocks"}
    run = StoredRun(user_id=user.id, hero_id=hero and hero.id, seed=str(game.seed), created_at=now(), **setting, **own)
    store_run(session, user, run, game)
    session.add(run)
    session.flush()
    add_steps(session, run, game, 0)
    return run


def matching_run(session: Session, user: User, hero: StoredHero | None, content: str, game: Game) -> StoredRun | None:
    """The stored run that an upload repeats, or else the hero's unfinished and unverified run that it carries on."""
    played, begun = playthrough(game), None
    same_seed = select(StoredRun).filter_by(user_id=user.id, content=content, seed=played["seed"])
    for run in session.scalars(same_seed.with_for_update()):
        is_alike = all(run.save[name] == played[name] for name in RunSpec._fields)
        if is_alike and run.save["actions"][: len(game.codes)] == played["actions"][: run.step]:
            if len(game.codes) <= run.step:
                return run
            if run.status == PLAYING and not run.verified and run.hero_id == (hero and hero.id):
                begun = run
    return begun


def add_steps(session: Session, run: StoredRun, game: Game, first: int) -> None:
    steps = list(enumerate(game.events_by_step()))[first:]
    session.add_all(StoredStep(run_id=run.id, number=number, events=events) for number, events in steps)


def store_run(session: Session, user: User, run: StoredRun, game: Game) -> None:
    run.save, run.step, run.status, run.updated_at = checkpoint(game), len(game.codes), PLAYING, now()
    if game.outcome:
        end_run(session, user, run, game, game.outcome)


def end_run(session: Session, user: User, run: StoredRun, game: Game, status: str) -> None:
    hero = session.get_one(StoredHero, run.hero_id) if run.hero_id else None
    summary, is_new = unpaid_summary(session, run, game)
    summary["seconds"] = (now() - run.created_at).total_seconds()
    summary |= {} if hero and run.pays and is_new else {"unlocked": []}
    summary |= {} if run.pays else {"xp": 0, "currency": 0}
    if run.pays:
        summary |= progress.pay(game.content, user, hero, summary, is_new)
    run.status, run.summary, run.updated_at = status, summary, now()
    run.nodes_cleared, run.total_turns = summary["nodes_cleared"], summary["total_turns"]
