"""A run that is played on this machine, and saved after every action."""

from collections.abc import Awaitable, Callable, Iterable
from datetime import UTC, datetime
from typing import Any

from echospire_policies.registry import PolicySpec
from echospire_sim.api.models.runs import Hint, NamedAction
from echospire_sim.api.models.view import GameView
from echospire_sim.client.background import in_background
from echospire_sim.client.lookup import lookup_for
from echospire_sim.client.storage.run import ClientRun, RunMoment, RunPlan, run_title
from echospire_sim.client.storage.saves import SaveFile, SaveLabel
from echospire_sim.errors import InputError
from echospire_sim.game.game import Game
from echospire_sim.game.seeds import seed_code
from echospire_sim.game.view import Viewer
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.players import SHIPPED_PLAYERS


class LocalRun(ClientRun):
    """Its file must be held for as long as it is played."""

    def __init__(self, game: Game, file: SaveFile, label: SaveLabel) -> None:
        self._game, self._file, self._label = game, file, label
        self._earlier_seconds = label.seconds
        self.lookup, self.plan, self.history = lookup_for(game.content), label.plan, game.events
        self.location = "local"
        self.policy: PolicySpec | None = None
        self._hint_content = game.content
        self.sync_finished: Callable[[SaveFile], Awaitable[str]] | None = None
        self._update_view()

    @classmethod
    def begin(cls, file: SaveFile, content: Content, plan: RunPlan, unlocks: Iterable[str], **owner: Any) -> "LocalRun":
        held = [*unlocks, *filter(None, [plan.deck])]
        setting: dict[str, Any] = {"difficulty": plan.difficulty, "quest": plan.quest, "tier": plan.tier}
        game = Game.new(plan.class_id, plan.faction, plan.seed, unlocks=held, content=content, **setting)
        plan = plan.model_copy(update={"seed": seed_code(game.seed)})
        title = run_title(lookup_for(content), plan)
        label = SaveLabel(title=title, plan=plan, content=content.hash, saved_at=datetime.now(UTC), **owner)
        run = cls(game, file, label)
        run._save()
        return run

    @classmethod
    def resume(cls, file: SaveFile, today: Content | None = None) -> "LocalRun":
        """A save holds no weights. If its pack had its own, hints use those of `today`, or else the shipped ones."""
        label = file.label()
        try:
            game = Game.load(file.game_text())
        except InputError as error:
            raise InputError(f"{file.path}: {error}") from None
        # The game's checksum does not cover the label, whose ids the screens look up.
        plan, spec = label.plan, game.spec
        if not spec or (plan.quest, plan.class_id, plan.faction) != (spec.quest_id, spec.class_id, spec.faction_id):
            raise InputError(f"{file.path}: is damaged.")
        run = cls(game, file, label)
        if game.content.player_source and today and today.player_source not in (None, SHIPPED_PLAYERS):
            run._hint_content = game.content = game.content.with_players(today.player_source)
        elif game.content.player_source:
            run._hint_content = game.content.with_players(None)
        return run

    async def act(self, action: NamedAction) -> None:
        self._game.step(self._game.actions()[self.now.actions.index(action)])
        self._update_view()
        self.history += self.now.events
        self._save()

    async def hint(self) -> Hint:
        # A player who stops waiting plays on, while the thread still reads this.
        game = self._game.copy()
        game.content = self._hint_content
        return await in_background(lambda: _hint(game, self.policy))

    async def played(self) -> Game:
        return self._game

    def save_if_unsaved(self) -> None:
        """For when no action is to follow, which would have tried again."""
        if self.warning:
            self._save()

    async def conclude(self) -> str:
        self.save_if_unsaved()
        if self.warning:
            return "Its end is not saved. Going back to the title tries again."
        if self.sync_finished:
            return await self.sync_finished(self._file)
        return "Played on this machine alone, so no account is paid."

    def _update_view(self) -> None:
        game = self._game
        summary = game.summary()
        self._seconds = summary["seconds"] = self._earlier_seconds + float(summary["seconds"])
        actions = [*map(NamedAction.of, game.actions())]
        view, upgraded = GameView.model_validate(game.view()), Viewer(game.record, game.content).upgraded()
        self.now = RunMoment(len(game.codes), view, upgraded, actions, game.last_events, summary if game.over else None)

    def _save(self) -> None:
        label, view = self._label, self.now.view
        label.saved_at, label.seconds = datetime.now(UTC), self._seconds
        label.depth, label.outcome = view.depth, view.outcome
        try:
            self._file.write(label, self._game.save().encode())
        except OSError as error:
            self.warning = f"Not saved: {error.strerror}. The last save is kept, and each action tries again."
        else:
            self.warning = ""


def _hint(game: Game, policy: PolicySpec | None) -> Hint:
    # It loads the runner's libraries, which the title should not wait for.
    from echospire_sim.runner.forks.hints import advise

    return Hint.of(len(game.codes), advise(game, policy))
