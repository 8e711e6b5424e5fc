"""An enemy's intents turn by turn, and the curves of its scaling."""

from collections import defaultdict

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.previews.text import TextPreview
from echospire_sim.api.models.previews import EnemySample, Preview, Turn
from echospire_sim.api.models.records import Data
from echospire_sim.report import drawing
from echospire_sim.report.drawing import Chart

_VIEWS = ("Intents", "Scaling", "Text")
_HP_LEFT = {percent: f"{percent}%" for percent in (100, 75, 50, 25, 10)}
_TIERS = {tier: str(tier) for tier in (1, 2, 3, 5, 10, 20)}

Points = list[tuple[int, int]]


class EnemyPreview(TextPreview):
    title = "Against a hero who does nothing"

    def draw_controls(self) -> None:
        self._realm = 0
        self._last: tuple[Data, Preview] | None = None
        with widgets.row().classes("controls"):
            self._controls = {
                "quest": widgets.select("Quest", self.page.names["quests"]),
                "difficulty": widgets.select("Difficulty", self.page.names["difficulties"]),
                "hp_left_percent": widgets.select("Its HP", _HP_LEFT, 100),
                "tier": widgets.select("Tier", _TIERS, 1),
            }
        for name, control in self._controls.items():
            control.on("update:model-value", lambda name=name, control=control: self.sample(**{name: control.value}))
        with widgets.row():
            self._view = widgets.toggle(list(_VIEWS), _VIEWS[0], self._redraw, "dense")
            widgets.small_button("Roll again", self.reroll)

    def _redraw(self) -> None:
        if self._last:
            self.show(*self._last)

    def draw(self, data: Data, found: Preview) -> None:
        self._last, sample = (data, found), found.enemy
        if sample is None or self._view.value == "Text":
            names = {
                f"moves[{at}]": move.get("name", f"Move {at + 1}") for at, move in enumerate(data.get("moves", []))
            }
            for path, text in found.text.items():
                widgets.text(f"{names.get(path, path or 'Trait')}: {text}")
            widgets.note("These numbers are before any scaling.")
            return
        self._controls["quest"].value, self._controls["difficulty"].value = sample.quest, sample.difficulty
        self._controls["tier"].visible = has_tiers = len({point.tier for point in sample.curve}) > 1
        if self._view.value == "Intents":
            self._timeline(sample)
        else:
            self._scaling(sample, has_tiers)

    def _timeline(self, sample: EnemySample) -> None:
        def choose(realm: int) -> None:
            self._realm = realm
            self._redraw()

        self._realm = min(self._realm, len(sample.timelines) - 1)
        realms = {number: f"Realm {number + 1}" for number in range(len(sample.timelines))}
        widgets.toggle(realms, self._realm, lambda event: choose(event.value), "dense")
        turns = sample.timelines[self._realm]
        most = max([1, *(max(turn.hp_lost, turn.block) for turn in turns)])
        with ui.element().classes("timeline"):
            for title in ("Turn", "Move", "Intent", "Hero loses"):
                widgets.note(title)
            for turn, earlier in zip(turns, [None, *turns], strict=False):
                widgets.note(str(turn.turn))
                widgets.text(turn.move or "Nothing")
                widgets.text(_intent(turn, earlier))
                widgets.text(str(turn.hp_lost), "meter").style(f"--share: {100 * max(0, turn.hp_lost) // most}%")

    def _scaling(self, sample: EnemySample, has_tiers: bool) -> None:
        hp: dict[str, Points] = defaultdict(list)
        for point in sample.curve:
            series = f"Realm {point.realm}" if has_tiers else self.page.name("difficulties", point.difficulty)
            hp[series].append((point.tier if has_tiers else point.realm, point.hp))
        widgets.chart(_curves(hp, "Tier" if has_tiers else "Realm", "Its HP"))
        damage = {
            f"Realm {realm}": [(turn.turn, turn.hp_lost) for turn in turns]
            for realm, turns in enumerate(sample.timelines, 1)
        }
        widgets.chart(_curves(damage, "Turn", "HP that the hero loses"))
        widgets.note(
            "HP and attacks are multiplied by the percentages of the realm, the difficulty and the tier. "
            "Its own HP scaling, if it has that field, comes on top. Growth by the turn is in its moves."
        )
        with widgets.row():
            ui.link("Edit the realms and tiers", widgets.record_path(("quests", sample.quest)))
            ui.link("Edit the difficulty", widgets.record_path(("difficulties", sample.difficulty)))


def _intent(turn: Turn, earlier: Turn | None) -> str:
    hit = f"Attack {turn.damage}" + f" in {turn.hits} hits" * (turn.hits > 1)
    held = earlier.statuses if earlier else {}
    gained = [f"has {stacks} {name}" for name, stacks in turn.statuses.items() if held.get(name) != stacks]
    return ", ".join([*[hit] * (turn.hits > 0), *[f"Block {turn.block}"] * (turn.block > 0), *gained])


def _curves(series: dict[str, Points], along: str, what: str) -> Chart:
    traces = [
        drawing.curve(name, number, *zip(*points, strict=True))
        for number, (name, points) in enumerate(series.items())
        if points
    ]
    xaxis = drawing.axis(along, tickvals=sorted({x for points in series.values() for x, _ in points}))
    return drawing.chart(traces, 190, xaxis=xaxis, yaxis=drawing.axis(what, rangemode="tozero"), **drawing.top_legend())
