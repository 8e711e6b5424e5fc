"""Plays a run, from wherever it stands until it ends or the player leaves."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from echospire_sim.api.models.runs import NamedAction
from echospire_sim.client.flows.dialogues import confirmed, persistently
from echospire_sim.client.keeping.run import ClientRun
from echospire_sim.client.scene import BACK, Choice, Scene
from echospire_sim.client.scenes import offers, sheets
from echospire_sim.client.scenes.fight import battlefield, fight_scene
from echospire_sim.client.scenes.log import recent_lines
from echospire_sim.client.scenes.menus import Submenu, ways_to
from echospire_sim.client.scenes.minigame import minigame_scene
from echospire_sim.client.scenes.realm_map import route_scene
from echospire_sim.client.scenes.story import end_picture, interlude
from echospire_sim.client.text import BLANK, FAINT, GOLD, GOOD, Part, Text, joined, text
from echospire_sim.client.widgets.stage import SceneScreen
from echospire_sim.errors import JobError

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
_HINT, _HELP, _LEAVE = (
    Choice(text("hint"), "hint", "h"),
    Choice(text("help"), "help", "?"),
    Choice(text("leave"), "leave", "q"),
)
_SHEETS = [
    Choice(text("deck"), sheets.deck_sheet, "d"),
    Choice(text("hero"), sheets.hero_sheet, "r"),
    Choice(text("log"), sheets.log_sheet, "l"),
    Choice(text("map"), sheets.map_sheet, "m"),
]
_FIGHT_SHEETS = [
    Choice(text("piles"), sheets.piles_sheet, "p"),
    Choice(text("foes"), sheets.foes_sheet, "o"),
    *_SHEETS[:-1],
    # The bar has no room to name it.
    replace(_SHEETS[-1], label=BLANK),
]


class _LeftError(Exception):
    pass


class PlayLoop:
    def __init__(self, stage: SceneScreen, run: ClientRun) -> None:
        self._stage, self._run = stage, run
        self._hinted: NamedAction | None = None

    async def play(self) -> None:
        try:
            await self._play()
        except _LeftError:
            return

    async def _play(self) -> None:
        run, stage = self._run, self._stage
        while True:
            if run.warning:
                stage.tell(run.warning)
            if page := interlude(run):
                await self._ask(Scene(choices=[Choice(text("Continue"), True, "enter")], picture=page, commands=()))
            if run.now.summary or not run.now.actions:
                break
            decision = run.now.view.decision
            # A long list of cards leaves room for their details or for the log, and the details matter more.
            log = () if decision == "pick_card" else recent_lines(run)
            action = await self._decide(replace(SCENES[decision](run), log=log))
            assert action
            await persistently(stage, partial(run.act, action))
            self._hinted = None
        if run.now.summary:
            picture = end_picture(run, run.now.summary, await run.conclude())
            await self._ask(
                Scene(choices=[Choice(text("Back to the title"), True, "enter")], picture=picture, commands=())
            )

    async def _decide(self, scene: Scene) -> NamedAction | None:
        """None if the player goes back from a submenu."""
        while isinstance(chosen := await self._ask(scene, is_decision=True), Submenu):
            scene = replace(scene, cursor=self._stage.cursor)
            picture = battlefield(self._run, chosen.aims_at).picture if chosen.aims_at else scene.picture
            if action := await self._decide(Scene(text(chosen.prompt), chosen.choices, picture, spots=scene.spots)):
                return action
        assert chosen is None or isinstance(chosen, NamedAction)
        return chosen

    async def _ask(self, scene: Scene, is_decision: bool = False) -> object:
        """Deals with the commands that every scene of a run has."""
        stage, run = self._stage, self._run
        in_fight = any(enemy.hp for enemy in run.now.view.enemies)
        can_hint = is_decision and BACK not in scene.commands
        commands = [*scene.commands, *[_HINT] * can_hint, *(_FIGHT_SHEETS if in_fight else _SHEETS), _HELP, _LEAVE]
        shown = self._at_hint(replace(scene, commands=commands))
        while True:
            chosen = await stage.ask(replace(shown, heading=self._heading()))
            shown = replace(shown, cursor=stage.cursor)
            if chosen == _LEAVE.value:
                raise _LeftError
            if chosen == _HINT.value:
                await self._ask_for_hint(shown)
                shown = self._at_hint(shown)
            elif chosen == _HELP.value or callable(chosen):
                sheet = chosen(run) if callable(chosen) else self._help(shown)
                closing = [
                    replace(command, label=text("back"), value=None) for command in commands if command.value == chosen
                ]
                await stage.ask(replace(sheet, heading=self._heading(), commands=[BACK, *closing]))
            else:
                return chosen

    def _help(self, scene: Scene) -> Scene:
        pointed_at = scene.choices[scene.cursor or 0].detail if scene.choices else None
        seen = [*(choice.label for choice in scene.choices), *scene.spots]
        return sheets.help_sheet(self._run.almanac, pointed_at, joined(seen).plain)

    async def _ask_for_hint(self, scene: Scene) -> None:
        stage, run = self._stage, self._run
        cost = "A run that has had a hint is unverified. It still pays, and is never on the leaderboard."
        if run.hint_costs_ranking and not await confirmed(
            stage, "Take a hint?", cost, "Yes, give up this run's ranking"
        ):
            return
        try:
            hint = await persistently(stage, run.hint)
        except JobError as error:
            stage.tell(error)
            return
        way = next(ways_to(hint.action, [*scene.choices, *scene.commands]), None)
        if way is None or hint.step != run.now.step:
            stage.tell("This run was changed from elsewhere. Leave it and continue it, to see how it stands.")
            return
        self._hinted = hint.action
        keys = ", then ".join(choice.key or "Enter" for choice in way)
        stage.tell(f"Hint from {hint.policy}: {self._in_words(hint.action)}. Press {keys}.")

    def _in_words(self, action: NamedAction) -> str:
        if action.subject is None:
            return "end the turn" if action.kind == "end_turn" else "take no more"
        verb = {"innate": "use", "ultimate": "use", "passive": "use", "travel": "go to the"}.get(
            action.kind, action.kind
        )
        target = f" at {action.target + 1}" if isinstance(action.target, int) else f" with {action.target}"
        subject = (
            f"{action.subject} node" if action.kind == "travel" else self._run.almanac.name(action.subject, "cards")
        )
        return f"{verb} {subject}{target * (action.target is not None)}"

    def _at_hint(self, scene: Scene) -> Scene:
        way = next(ways_to(self._hinted, scene.choices), None) if self._hinted else None
        return replace(scene, cursor=scene.choices.index(way[0])) if way else scene

    def _heading(self) -> Text:
        run, view = self._run, self._run.now.view
        pair = run.almanac.pair_name(run.plan.class_id, run.plan.faction)
        realms = len(run.almanac.pack.quests[run.plan.quest].realms)
        parts: list[Part] = [
            (f"{view.hero.hp}/{view.hero.max_hp} HP", GOOD),
            (f"{view.hero.gold} gold", GOLD),
            f"realm {view.realm}/{realms}, node {view.depth}",
            (run.standing, FAINT),
            (pair, FAINT),
        ]
        return joined(parts, "  ")
