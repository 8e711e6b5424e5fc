"""The title screen with a server: online while it answers, and from what is cached while it does not."""

from collections.abc import Awaitable, Callable
from functools import partial
from uuid import uuid4

from echospire_sim.api.errors import UnreachableError
from echospire_sim.api.models.heroes import BoardQuest, HeroSheet
from echospire_sim.api.models.runs import PLAYING, NewRun, RunLine, RunState
from echospire_sim.client.flows.account_pages import AccountPages
from echospire_sim.client.flows.lobby import ListedRun, Lobby, MenuAction, PlayOptions
from echospire_sim.client.flows.playing import PlayLoop
from echospire_sim.client.flows.retries import GoOfflineError, with_retries
from echospire_sim.client.flows.run_setup import SetupLimits
from echospire_sim.client.lookup import lookup_for
from echospire_sim.client.scene import Choice
from echospire_sim.client.scenes.career import level_words
from echospire_sim.client.storage import syncing
from echospire_sim.client.storage.local_run import LocalRun
from echospire_sim.client.storage.online_run import OnlineRun, plan_of
from echospire_sim.client.storage.run import RunPlan, run_title
from echospire_sim.client.storage.saves import SaveLabel
from echospire_sim.client.storage.server_link import ServerLink
from echospire_sim.client.text import GOLD, GOOD, STRONG, Part, joined, text
from echospire_sim.client.widgets.input_dialog import InputField
from echospire_sim.client.widgets.scene_screen import SceneScreen
from echospire_sim.errors import InputError
from echospire_sim.game.career import lasting_unlocks

_RECENT_RUNS, _ALL_UNFINISHED = 30, 1000
_SEED_NOTE = "A run on a seed that you chose is ranked only against runs on that seed. Repeated play is paid once."

_FORGOTTEN = "Password. The server's SuperAdmin can reset it."
_AGAIN = InputField("The password again", is_secret=True)


def _agreed(password: str, again: str) -> str:
    if password != again:
        raise InputError("The two passwords differ.")
    return password


class ServerLobby(Lobby):
    def __init__(self, screen: SceneScreen, link: ServerLink, options: PlayOptions) -> None:
        super().__init__(screen, link.saves, options)
        self.link, self.content = link, None
        # Why the server is not being used, while it is not.
        self._outage = ""
        self._lines: list[RunLine] = []

    async def prepare(self) -> None:
        link, self._lines, self._outage = self.link, [], ""
        try:
            await link.refresh_content()
            if link.is_logged_in:
                await self._catch_up()
        except UnreachableError as error:
            self._outage = str(error)
            self.start_engine()
        finally:
            self.content = await link.cached_content()

    async def _catch_up(self) -> None:
        link = self.link
        await link.refresh_account()
        if news := await syncing.sync_all(link):
            self.screen.tell(news)
            await link.refresh_account()
        lines = await link.server.runs(PLAYING, _ALL_UNFINISHED) + await link.server.runs(limit=_RECENT_RUNS)
        self._lines = list({line.id: line for line in lines}.values())

    def status(self) -> tuple[Part, str]:
        link, profile = self.link, self.link.profile
        if self._outage and not self.content:
            advice = "None of its content is cached here yet. Try again, or quit and play without --server."
            return ("offline", GOLD), f"{self._outage}\n{advice}"
        if self._outage:
            advice = "You can play from its cached content. Such a run is synced when it has ended, unverified."
            advice += " The server is of a later release, and may refuse it: upgrade this game." * link.is_outdated
            return (joined(["offline", profile.account], ", as "), GOLD), f"{self._outage}\n{advice}"
        if not link.is_logged_in:
            return ("not logged in", GOLD), f"Log in to play on {link.address}."
        purse = f"{level_words(profile.purse)}, with {profile.purse.currency} currency"
        return (f"online, as {profile.account}", GOOD), f"Playing on {link.address}. You are at {purse}."

    def offers(self) -> list[Choice]:
        is_online = not self._outage
        if is_online and not self.link.is_logged_in:
            return [Choice(text("Log in"), self._log_in, "l"), Choice(text("Sign up"), self._sign_up, "s")]
        again = [Choice(text("Try the server again"), self._do_nothing, "t")] * (not is_online or not self.content)
        if not self.content:
            return again
        pages = AccountPages(self.screen, self.link, lookup_for(self.content), is_online)
        choices = [Choice(text("Quick play"), self.new_run, "n")]
        if is_online or self.link.profile.heroes:
            choices.append(Choice(text("Heroes and quests"), partial(pages.heroes, self._quest), "h"))
        if is_online:
            choices.append(Choice(text("Unlocks"), pages.unlocks, "u"))
            choices.append(Choice(text("Leaderboard"), pages.leaderboard, "b"))
            choices.append(Choice(text("Change your password"), self._change_password, "p"))
            choices.append(Choice(text("Log out"), self.link.log_out, "o"))
        return choices + again

    async def _do_nothing(self) -> None:
        """The title tries the server each time that it is shown."""

    async def _attempt(self, action: MenuAction) -> None:
        try:
            await super()._attempt(action)
        except GoOfflineError:
            self._outage = "The server did not answer."
            await super()._attempt(self.new_run)

    async def _log_in(self) -> None:
        fields = InputField("Name", self.link.profile.account or ""), InputField(_FORGOTTEN, is_secret=True)
        await self.screen.ask_text("Log in", self.link.connection.log_in, *fields)

    async def _sign_up(self) -> None:
        async def accept(name: str, password: str, again: str) -> None:
            await self.link.connection.sign_up(name, _agreed(password, again))

        await self.screen.ask_text(
            "Sign up", accept, InputField("Name"), InputField("Password", is_secret=True), _AGAIN
        )

    async def _change_password(self) -> None:
        async def accept(present: str, password: str, again: str) -> None:
            await self.link.connection.change_password(present, _agreed(password, again))

        fields = InputField("Present password", is_secret=True), InputField("New password", is_secret=True), _AGAIN
        if await self.screen.ask_text("Change your password", accept, *fields):
            self.screen.tell("Your password is changed, and your other logins have ended.")

    async def new_run(self, preset: RunPlan | None = None, seed: str | None = None) -> None:
        assert self.content
        quests = [key for key, quest in self.content.pack.quests.items() if quest.is_quick_play]
        await self._plan_and_play(SetupLimits(quests, self._owned(), seed_note=_SEED_NOTE), preset, seed, None)

    async def _quest(self, hero: HeroSheet, quest: BoardQuest) -> None:
        assert self.content
        pair, difficulty = (hero.class_id, hero.faction_id), self.content.pack.rules.default_difficulty
        preset = RunPlan(
            quest=quest.id, class_id=pair[0], faction=pair[1], difficulty=difficulty, tier=quest.highest_tier
        )
        is_ordered = self.content.pack.quests[quest.id].is_template
        limits = SetupLimits(
            [quest.id], [*self._owned(), *hero.level_unlocks], pair, quest.highest_tier, _SEED_NOTE, is_ordered
        )
        await self._plan_and_play(limits, preset, None, hero)

    def _owned(self) -> list[str]:
        return [offer.id for offer in self.link.profile.purse.unlocks if offer.owned]

    async def _plan_and_play(
        self, limits: SetupLimits, preset: RunPlan | None, seed: str | None, hero: HeroSheet | None
    ) -> None:
        assert self.content
        link, hero_id = self.link, hero.id if hero else None
        if not (plan := await self.plan_run(limits, preset, seed)):
            return
        if self._outage:
            lasting = lasting_unlocks(self.content, limits.unlocks, hero is not None)
            owner = {"account": link.profile.account, "hero_id": hero_id, "snapshot": link.profile.published}
            await self.begin_here(plan, lasting, **owner)
            return
        asked = NewRun.model_validate(
            plan.model_dump(exclude={"class_id"}) | {"class": plan.class_id, "hero_id": hero_id, "key": uuid4().hex}
        )

        await self._play_online(partial(link.server.start, asked))

    async def _play_online(self, fetch: Callable[[], Awaitable[RunState]]) -> None:
        async def opened() -> OnlineRun:
            return await OnlineRun.of(self.link, await fetch())

        await PlayLoop(self.screen, await with_retries(self.screen, opened)).play()

    async def play_here(self, run: LocalRun) -> None:
        run.location, run.sync_finished = "offline", partial(syncing.sync_finished, self.link)
        await super().play_here(run)

    def lists(self, label: SaveLabel) -> bool:
        # Once it is synced, the server lists it.
        return syncing.is_own(self.link, label) and not any(line.id == label.synced_as for line in self._lines)

    def status_word(self, label: SaveLabel) -> str:
        if label.refusal:
            return "refused"
        return "synced" if label.synced_as else "not synced" if label.outcome else "offline"

    def listed_runs(self) -> list[ListedRun]:
        listed = [*super().listed_runs(), *map(self._listed_online, self._lines if self.content else ())]
        return sorted(listed, key=lambda run: run.saved_at.timestamp(), reverse=True)

    def _listed_online(self, line: RunLine) -> ListedRun:
        assert self.content
        plan, is_playing = plan_of(line), line.status == PLAYING
        title = run_title(lookup_for(self.content), plan)
        resume = partial(self._play_online, partial(self.link.server.run, line.id))
        actions: dict[str, MenuAction] = {"Continue" if is_playing else "See how it ended": resume}
        if is_playing:
            actions["Abandon it"] = partial(self._abandon, line, title)
        elif plan.seed and not line.hero_id:
            actions["Play its seed again"] = partial(self.new_run, plan, plan.seed)
        state = ("online" if is_playing else line.status) + ", unverified" * (not line.verified)
        detail = joined([(title, STRONG), f"On the server, after {line.step} actions. Content {line.content}"])
        return ListedRun(title, state, line.updated_at, is_playing, detail, actions, plan)

    async def _abandon(self, line: RunLine, title: str) -> None:
        if await self.screen.confirm(
            f"Abandon {title}?", "It ends where it stands, and pays as a death would.", "Abandon it"
        ):
            await self.link.server.abandon(line.id)
