"""Plays a run, from wherever it stands until it ends or the player leaves."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from echospire_sim.api.errors import RateLimitError
from echospire_sim.api.models.runs import NamedAction
from echospire_sim.client.flows.retries import with_retries
from echospire_sim.client.flows.reviewing import review_scene
from echospire_sim.client.scene import BACK, Choice, Scene
from echospire_sim.client.scenes import info_pages, offers
from echospire_sim.client.scenes.fight import battlefield, fight_scene
from echospire_sim.client.scenes.hints import hint_text
from echospire_sim.client.scenes.log import recent_lines
from echospire_sim.client.scenes.menus import Submenu, ways_to
from echospire_sim.client.scenes.minigame import minigame_scene
from echospire_sim.client.scenes.realm_map import route_scene
from echospire_sim.client.scenes.story import end_picture, interlude
from echospire_sim.client.storage.run import ClientRun
from echospire_sim.client.text import BLANK, FAINT, GOLD, GOOD, Part, Text, joined, text
from echospire_sim.client.widgets.scene_screen import SceneScreen
from echospire_sim.errors import InputError, JobError

SCENES: dict[str, Callable[[ClientRun], Scene]] = {
    "play": fight_scene,
    "pick_card": offers.card_pick_scene,
    "pick_option": offers.option_scene,
    "route": route_scene,
    "reward": offers.reward_scene,
    "shop": offers.shop_scene,
    "sanctuary": offers.sanctuary_scene,
    "minigame": minigame_scene,
}
_HINT, _HELP = Choice(text("hint"), "hint", "h"), Choice(text("help"), "help", "?")
_LEAVE = Choice(text("leave"), "leave", "q")
_REVIEW = Choice(text("Review this run"), "review", "v")
_INFO_PAGES = [
    Choice(text("deck"), info_pages.deck_page, "d"),
    Choice(text("hero"), info_pages.hero_page, "r"),
    Choice(text("log"), info_pages.log_page, "l"),
    Choice(text("map"), info_pages.map_page, "m"),
]
_FIGHT_INFO_PAGES = [
    Choice(text("piles"), info_pages.piles_page, "p"),
    Choice(text("foes"), info_pages.foes_page, "o"),
    *_INFO_PAGES[:-1],
    # The bar has no room to name it.
    replace(_INFO_PAGES[-1], label=BLANK),
]


class _LeftError(Exception):
    pass


class PlayLoop:
    def __init__(self, screen: SceneScreen, run: ClientRun) -> None:
        self._screen, self._run = screen, run
        self._hinted: NamedAction | None = None

    async def play(self) -> None:
        with suppress(_LeftError):
            await self._play()

    async def _play(self) -> None:
        run, screen = self._run, self._screen
        while True:
            if run.warning:
                screen.tell(run.warning)
            if page := interlude(run):
                await self._pause(page, "Continue")
            if run.now.summary or not run.now.actions:
                break
            decision = run.now.view.decision
            # A long list of cards leaves room for their details or for the log, and the details matter more.
            log = () if decision == "pick_card" else recent_lines(run)
            action = await self._decide(replace(SCENES[decision](run), log=log))
            assert action
            await with_retries(screen, partial(run.act, action))
            self._hinted = None
        if run.now.summary:
            await self._end(end_picture(run, run.now.summary, await run.conclude()))

    async def _end(self, picture: Text) -> None:
        screen, review = self._screen, None
        while await self._pause(picture, "Back to the title", _REVIEW) == _REVIEW.value:
            try:
                screen.explain_delays("Playing your run on in other ways. The first review takes longest.")
                review = review or await review_scene(self._run)
            except (InputError, JobError) as error:
                screen.tell(error)
            else:
                await screen.ask(review)

    async def _pause(self, picture: Text, label: str, *others: Choice) -> object:
        return await self._ask(
            Scene(choices=[Choice(text(label), True, "enter"), *others], picture=picture, commands=())
        )

    async def _decide(self, scene: Scene) -> NamedAction | None:
        """None if the player goes back from a submenu."""
        while isinstance(chosen := await self._ask(scene, is_decision=True), Submenu):
            scene = replace(scene, cursor=self._screen.cursor)
            picture = battlefield(self._run, chosen.aims_at).picture if chosen.aims_at else scene.picture
            if action := await self._decide(Scene(text(chosen.prompt), chosen.choices, picture, spots=scene.spots)):
                return action
        assert chosen is None or isinstance(chosen, NamedAction)
        return chosen

    async def _ask(self, scene: Scene, is_decision: bool = False) -> object:
        """Deals with the commands that every scene of a run has."""
        screen, run = self._screen, self._run
        in_fight = any(enemy.hp for enemy in run.now.view.enemies)
        can_hint = is_decision and BACK not in scene.commands
        pages = _FIGHT_INFO_PAGES if in_fight else _INFO_PAGES
        commands = [*scene.commands, *[_HINT] * can_hint, *pages, _HELP, _LEAVE]
        shown = self._at_hint(replace(scene, commands=commands))
        while True:
            chosen = await screen.ask(replace(shown, heading=self._heading()))
            shown = replace(shown, cursor=screen.cursor)
            if chosen == _LEAVE.value:
                raise _LeftError
            if chosen == _HINT.value:
                await self._ask_for_hint(shown)
                shown = self._at_hint(shown)
            elif chosen == _HELP.value or callable(chosen):
                info = chosen(run) if callable(chosen) else self._help(shown)
                closing = [
                    replace(command, label=text("back"), value=None) for command in commands if command.value == chosen
                ]
                await screen.ask(replace(info, commands=[BACK, *closing]))
            else:
                return chosen

    def _help(self, scene: Scene) -> Scene:
        pointed_at = scene.choices[scene.cursor or 0].detail if scene.choices else None
        seen = [*(choice.label for choice in scene.choices), *scene.spots]
        return info_pages.help_page(self._run.lookup, pointed_at, joined(seen).plain)

    async def _ask_for_hint(self, scene: Scene) -> None:
        screen, run = self._screen, self._run
        cost = "A run that has had a hint is unverified. It still pays, and is never on the leaderboard."
        if run.hint_costs_ranking and not await screen.confirm("Take a hint?", cost, "Yes, give up this run's ranking"):
            return
        try:
            hint = await with_retries(screen, lambda: screen.unless_skipped(run.hint()))
        except (InputError, JobError, RateLimitError) as error:
            screen.tell(error)
            return
        if hint is None:
            return
        offered = [*scene.choices, *scene.commands]
        if hint.step != run.now.step or not any(ways_to(hint.action, offered)):
            screen.tell("This run was changed from elsewhere. Leave it and continue it, to see how it stands.")
            return
        self._hinted = hint.action
        screen.tell(hint_text(hint, run.lookup, offered))

    def _at_hint(self, scene: Scene) -> Scene:
        way = next(ways_to(self._hinted, scene.choices), None) if self._hinted else None
        return replace(scene, cursor=scene.choices.index(way[0])) if way else scene

    def _heading(self) -> Text:
        run, view = self._run, self._run.now.view
        pair = run.lookup.pair_name(run.plan.class_id, run.plan.faction)
        realms = len(run.lookup.pack.quests[run.plan.quest].realms)
        parts: list[Part] = [
            (f"{view.hero.hp}/{view.hero.max_hp} HP", GOOD),
            (f"{view.hero.gold} gold", GOLD),
            f"realm {view.realm}/{realms}, node {view.depth}",
            (run.location, FAINT),
            (pair, FAINT),
        ]
        return joined(parts, "  ")
