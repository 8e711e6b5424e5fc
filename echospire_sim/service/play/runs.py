"""Runs. Every change is one transaction that holds the run's row, so it happens once or not at all."""

from contextlib import suppress
from functools import lru_cache
from uuid import UUID, uuid4

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, defer

from echospire_sim.api.errors import ConflictError, existing
from echospire_sim.api.models import runs as models
from echospire_sim.api.models.view import MinigameState
from echospire_sim.errors import InputError, typed_id
from echospire_sim.game.actions import Action, listed, own_id
from echospire_sim.game.career import lasting_unlocks
from echospire_sim.game.events import transcript
from echospire_sim.game.game import Game
from echospire_sim.game.minigame_screen import minigame_screen
from echospire_sim.game.saves.format import MAX_ACTIONS, Playthrough, open_checkpoint
from echospire_sim.game.setup import RunSpec, checked_spec
from echospire_sim.game.view import Viewer
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.players import PlayerFile
from echospire_sim.ruleset.schema.entries import NO_FACTION
from echospire_sim.runner.forks.hints import advise
from echospire_sim.service.accounts.logins import Claim, Logins
from echospire_sim.service.content.players import player_files, players_of
from echospire_sim.service.content.snapshots import Snapshots, is_withdrawn, published_hash
from echospire_sim.service.play.active_games import ActiveGame, ActiveGames
from echospire_sim.service.play.heroes import locked_user, own_hero
from echospire_sim.service.play.orders import check_not_orders, take_orders
from echospire_sim.service.play.progress import held_unlocks
from echospire_sim.service.play.run_storage import add_run, add_steps, end_run, matching_run, store_run
from echospire_sim.service.storage.database import Database, paged
from echospire_sim.service.storage.tables import StoredHero, StoredRun, StoredStep, User, now

_RUN = select(StoredRun).filter_by(id=bindparam("id"))


class Runs:
    def __init__(self, database: Database, snapshots: Snapshots, logins: Logins) -> None:
        self._database, self._snapshots, self._logins = database, snapshots, logins
        self._active = ActiveGames(database)

    def start(self, user_id: UUID, asked: models.NewRun) -> models.RunState:
        with self._database.reading() as session:
            hash, content = self._snapshots.published(session)
        with self._database.writing() as session:
            user, key = locked_user(session, user_id), asked.key or uuid4().hex
            if run := session.scalar(select(StoredRun).filter_by(user_id=user_id, key=key)):
                if run.request != asked.model_dump(mode="json"):
                    raise ConflictError(f"This key has made the run {run.id}, from another request. Give a new key.")
                return self._state(session, run)
            hero = own_hero(session, user_id, asked.hero_id) if asked.hero_id else None
            spec, seed, is_known = _spec(content, user, hero, asked), asked.seed, asked.seed is not None
            if hero and content.pack.quests[spec.quest_id or ""].is_template:
                spec, seed, is_known = take_orders(content, hero, spec, asked)
            game = Game.of(content, spec, seed)
            own = {"verified": True, "seed_chosen": is_known, "request": asked.model_dump(mode="json")}
            run = add_run(session, user, hero, game, key=key, content=hash, pays=True, **own)
            return _run_state(run, game, game.last_events)

    def upload(self, user_id: UUID, asked: models.Upload) -> models.RunState:
        """Plays the actions again, and takes nothing else on trust. A later upload of the same run carries it on."""
        with self._database.reading() as session:
            hash = published_hash(session, asked.save.content)
            content, pays = self._snapshots.stored(session, hash), not is_withdrawn(session, hash)
        check_not_orders(content, asked.save.spec(content))
        game = Game.replayed(content, asked.save)
        with self._database.writing() as session:
            user = locked_user(session, user_id)
            hero = own_hero(session, user_id, asked.hero_id) if asked.hero_id else None
            run = matching_run(session, user, hero, hash, game)
            if run is None:
                own = {"verified": False, "seed_chosen": True, "pays": pays}
                run = add_run(session, user, hero, game, key=uuid4().hex, content=hash, **own)
            elif len(game.codes) > run.step:
                run.pays &= pays
                add_steps(session, run, game, run.step + 1)
                store_run(session, user, run, game)
            return self._state(session, run)

    def act(self, claim: Claim, run_id: UUID, move: models.Move) -> models.RunState:
        active, events = self._apply_action(claim, run_id, move.step, move.action)
        shown = _run_state(*active, events)
        self._active.hold(claim.user_id, active)
        return shown

    def tap(self, claim: Claim, run_id: UUID, tap: models.Tap) -> MinigameState:
        active, _ = self._apply_action(
            claim, run_id, tap.step, models.NamedAction(kind="tap", subject=typed_id(tap.slot))
        )
        return _minigame(*active)

    def hint(self, user_id: UUID, run_id: UUID) -> models.Hint:
        with self._database.writing() as session:
            run = _own_run(session, user_id, run_id, locked=True)
            if run.status != models.PLAYING:
                raise ConflictError("The run has ended.")
            game, run.verified = self._game(session, run), False
        with self._database.reading() as session:
            if players := player_files(session, players_of(session, run.content)):
                game.content = _with_players(game.content, (*players.items(),))
        return models.Hint.of(run.step, advise(game))

    def abandon(self, user_id: UUID, run_id: UUID) -> models.RunLine:
        with self._database.writing() as session:
            user, run = locked_user(session, user_id), _own_run(session, user_id, run_id, locked=True)
            if run.status == models.PLAYING:
                try:
                    end_run(session, user, run, self._game(session, run), models.ABANDONED)
                except InputError:
                    # A save that no longer loads must not hold its hero for ever.
                    run.status, run.updated_at = models.ABANDONED, now()
            return models.RunLine.model_validate(run)

    def state(self, user_id: UUID, run_id: UUID) -> models.RunState:
        with self._database.reading() as session:
            return self._state(session, _own_run(session, user_id, run_id))

    def minigame(self, user_id: UUID, run_id: UUID, ended: bool | None = None) -> MinigameState:
        with self._database.reading() as session:
            run = _own_run(session, user_id, run_id)
            screen = _minigame(run, self._game(session, run))
        if ended == (screen.status == "playing"):
            raise ConflictError("The mini-game is not over yet." if ended else "No mini-game is under way.")
        return screen

    def history(self, user_id: UUID, asked: models.RunFilter) -> list[models.RunLine]:
        query = select(StoredRun).options(defer(StoredRun.save)).order_by(StoredRun.created_at.desc())
        query = query.filter_by(user_id=user_id, **asked.filters())
        with self._database.reading() as session:
            return [*map(models.RunLine.model_validate, session.scalars(paged(query, asked)))]

    def transcript(self, user_id: UUID, run_id: UUID) -> models.Transcript:
        with self._database.reading() as session:
            content = self._snapshots.stored(session, _own_run(session, user_id, run_id).content)
            steps = session.scalars(select(StoredStep.events).filter_by(run_id=run_id).order_by(StoredStep.number))
            events = [event for step in steps for event in step]
        return models.Transcript(events=events, text="\n".join(transcript(events, content.names)))

    def playthrough(self, user_id: UUID, run_id: UUID) -> Playthrough:
        with self._database.reading() as session:
            run = _own_run(session, user_id, run_id)
        if run.status == models.PLAYING:
            raise ConflictError("The run has not ended, so its seed is still hidden.")
        return Playthrough.model_validate(run.save)

    def _game(self, session: Session, run: StoredRun) -> Game:
        return Game.resumed(open_checkpoint(self._snapshots.stored(session, run.content), run.save))

    def _state(self, session: Session, run: StoredRun) -> models.RunState:
        return _run_state(run, self._game(session, run), session.get_one(StoredStep, (run.id, run.step)).events)

    def _apply_action(
        self, claim: Claim, run_id: UUID, step: int, wanted: models.NamedAction
    ) -> tuple[ActiveGame, list[models.Event]]:
        """Most actions follow one that this process took, end nothing and race with nothing. Those read nothing."""
        if (held := self._active.take(claim.user_id, run_id)) and held.run.step == step:
            # A refusal has to come from what is stored.
            with suppress(InputError, ConflictError):
                taken = _take(*held, wanted)
                if not held.game.over and (line := self._active.advance(claim, *held, taken)):
                    return ActiveGame(line, held.game), taken.events
        user_id = self._logins.caller(claim).user_id
        with self._database.reading() as session:
            run = _own_run(session, user_id, run_id)
            game, taken = self._next_step(session, run, step, wanted)
        read = models.RunLine.model_validate(run)
        if step < run.step:
            return ActiveGame(read, game), taken.events
        if not game.over and (line := self._active.advance(claim, read, game, taken)):
            return ActiveGame(line, game), taken.events
        with self._database.writing() as session:
            user, run = locked_user(session, user_id), _own_run(session, user_id, run_id, locked=True)
            game, taken = self._next_step(session, run, step, wanted)
            if step == run.step:
                session.add(taken)
                store_run(session, user, run, game)
        return ActiveGame(models.RunLine.model_validate(run), game), taken.events

    def _next_step(
        self, session: Session, run: StoredRun, step: int, wanted: models.NamedAction
    ) -> tuple[Game, StoredStep]:
        """The game after the action, and its step: a new one, or the stored one that this repeats."""
        game = self._game(session, run)
        if step != run.step:
            taken = session.get(StoredStep, (run.id, step + 1)) if step < run.step else None
            if taken and taken.action and _fits(wanted, models.NamedAction(**taken.action)):
                return game, taken
            raise ConflictError(f"The run is at step {run.step}, not {step}. Read it again.")
        return game, _take(run, game, wanted)


def _take(run: StoredRun | models.RunLine, game: Game, wanted: models.NamedAction) -> StoredStep:
    if run.status != models.PLAYING or run.step >= MAX_ACTIONS:
        raise ConflictError(f"The run has ended, or has had its {MAX_ACTIONS:,} actions.")
    action = _only([action for action in game.actions() if _fits(wanted, action)], game)
    game.step(action)
    taken = models.NamedAction.of(action).model_dump()
    return StoredStep(run_id=run.id, number=run.step + 1, action=taken, events=game.last_events)


def _spec(content: Content, user: User, hero: StoredHero | None, asked: models.NewRun) -> RunSpec:
    class_id = asked.class_id or (hero and hero.class_id)
    faction = asked.faction or (hero.faction_id if hero else NO_FACTION)
    if not class_id:
        raise InputError("Give a hero_id and a quest, or for quick play a class, and a faction if the game has any.")
    decks = [content.find("unlocks", asked.deck, "deck")] if asked.deck else []
    unlocks = (*lasting_unlocks(content, held_unlocks(content, user, hero), hero is not None), *decks)
    spec = checked_spec(content, RunSpec(class_id, faction, asked.difficulty, asked.quest, asked.tier, unlocks))
    if decks and not (decks[0] in spec.unlocks and content.pack.unlocks[decks[0]].deck):
        raise InputError(f"deck: {decks[0]} is not a starter deck for {spec.faction_id}.")
    return spec


@lru_cache(maxsize=4)
def _with_players(content: Content, players: tuple[tuple[str, PlayerFile], ...]) -> Content:
    """The same object each time, since what the players work out from it is kept by the object."""
    return content.with_players(dict(players))


def _own_run(session: Session, user_id: UUID, run_id: UUID, locked: bool = False) -> StoredRun:
    run = session.scalar(_RUN.with_for_update() if locked else _RUN, {"id": run_id})
    return existing(run if run and run.user_id == user_id else None, "run")


def _fits(wanted: models.NamedAction, action: Action | models.NamedAction) -> bool:
    """A field that is left out fits anything."""
    subjects = (None, action.subject, action.subject and own_id(action.subject))
    fields = ((wanted.kind, action.kind), (wanted.index, action.index), (wanted.target, action.target))
    return wanted.subject in subjects and all(asked in (None, there) for asked, there in fields)


def _only(fitting: list[Action], game: Game) -> Action:
    if not fitting:
        raise InputError(f"action: is not legal now. The legal actions are: {listed(game.actions())}.")
    if len(fitting) > 1:
        raise InputError(f"action: could be any of {len(fitting)}. Give its subject, index and target.")
    return fitting[0]


def _run_state(run: StoredRun | models.RunLine, game: Game, events: list[models.Event]) -> models.RunState:
    actions = [*map(models.NamedAction.of, game.actions())] if run.status == models.PLAYING else []
    line = {name: getattr(run, name) for name in models.RunLine.model_fields}
    seen = {"view": game.view(), "upgraded": Viewer(game.record, game.content).upgraded()}
    return models.RunState.model_validate(line | seen | {"actions": actions, "events": events})


def _minigame(run: StoredRun | models.RunLine, game: Game) -> MinigameState:
    if (screen := minigame_screen(game)) is None:
        raise ConflictError("This run has not met a mini-game yet.")
    return MinigameState(step=run.step, **screen)
