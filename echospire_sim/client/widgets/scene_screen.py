"""The screen that shows a scene and waits for one of its choices."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import OptionList, Static

from echospire_sim.client.scene import Choice, Scene, pressing
from echospire_sim.client.text import BLANK, FAINT, KEY, STRONG, Text, fitted, joined, paragraphs, text
from echospire_sim.client.widgets.input_dialog import InputDialog, InputField

Result = TypeVar("Result")

_WORKING, _SKIPPING = "Working…", "Esc stops waiting."
_SLOW_SECONDS = 0.4
_WIDE, _LOG_WIDTH, _TALL = 150, 60, 32
# A column at each side, and one for a scroll bar.
_MARGINS = 3
_LEAST_MENU, _LEAST_PANEL, _MOST_DETAIL = 6, 4, 9
_MOST_NOTICE = 5
_KEY_NAMES = {"escape": "esc"}


class _Menu(OptionList, can_focus=False):
    """Every key goes to the screen instead, so that keys typed quickly keep their order."""

    def on_click(self, event: events.Click) -> None:
        if _is_repeat(event):
            event.prevent_default()


class SceneScreen(Screen[None]):
    def __init__(self) -> None:
        super().__init__()
        self.scene, self._delay_reason = Scene(commands=()), _WORKING
        self._answer: asyncio.Future[Any] | None = None
        self._slow: asyncio.TimerHandle | None = None
        self._skippable: asyncio.Future[Any] | None = None
        self._notice = self._news = BLANK
        # Where the log and the details have to share a panel, it holds whichever changed last.
        self._prefers_detail = self._shares_panel = False
        self._heading, self._picture = Static(id="heading"), Static(id="picture")
        self._detail, self._log = Static(id="detail"), Static(id="log")
        self._notice_line, self._keys = Static(id="notice"), Static(id="keys")
        self._view = VerticalScroll(self._picture, id="view", can_focus=False)
        self._about = VerticalScroll(self._detail, id="about", can_focus=False)
        self._menu = _Menu(id="menu")

    def compose(self) -> ComposeResult:
        yield self._heading
        yield Container(self._view, self._menu, self._about, self._log, id="body")
        yield self._notice_line
        yield self._keys

    @property
    def is_asking(self) -> bool:
        return self._answer is not None and not self._answer.done()

    @property
    def cursor(self) -> int | None:
        return self._menu.highlighted

    async def ask(self, scene: Scene) -> Any:
        """The value of what the player chooses."""
        self.expect_no_delay()
        self.scene = replace(scene, heading=scene.heading or self.scene.heading)
        self._notice, self._news = self._news, BLANK
        self._prefers_detail = not scene.log
        self._answer = asyncio.get_running_loop().create_future()
        self._show()
        try:
            return await self._answer
        finally:
            self.expect_delay()

    async def confirm(self, question: str, consequence: str, yes: str) -> bool:
        choices = [Choice(text("No"), False, "n"), Choice(text(yes), True, "y")]
        return bool(await self.ask(Scene(text("Are you sure?"), choices, paragraphs((question, STRONG), consequence))))

    async def ask_text(self, title: str, accept: Callable[..., Awaitable[Any]], *fields: InputField) -> bool:
        self.expect_no_delay()
        try:
            return await self.app.push_screen_wait(InputDialog(title, fields, accept))
        finally:
            self.expect_delay()

    async def unless_skipped(self, work: Awaitable[Result]) -> Result | None:
        """None if the player presses Esc rather than wait for it."""
        self._skippable = task = asyncio.ensure_future(work)
        try:
            await asyncio.wait([task])
            return None if task.cancelled() else task.result()
        finally:
            self._skippable = None
            task.cancel()

    def tell(self, news: object) -> None:
        """With the next scene."""
        self._news = joined([self._news, str(news)])

    def say(self, notice: str) -> None:
        """At once."""
        self._notice = text(notice)
        self._arrange()

    def expect_delay(self) -> None:
        self._slow = asyncio.get_running_loop().call_later(_SLOW_SECONDS, self._show_delay)

    def expect_no_delay(self) -> None:
        if self._slow:
            self._slow.cancel()

    def explain_delays(self, reason: str) -> None:
        """Said now, and during the next wait."""
        self._delay_reason = reason
        self.say(f"{reason} {_SKIPPING}" if self._skippable else reason)

    def _show_delay(self) -> None:
        if self.is_attached:
            self.say(f"{self._delay_reason} {_SKIPPING if self._skippable else 'Ctrl+Q quits.'}")
            self._delay_reason = _WORKING

    def _show(self) -> None:
        scene, menu = self.scene, self._menu
        self._heading.update(scene.heading, layout=False)
        menu.border_title = scene.prompt
        width = max((len(choice.key) for choice in scene.choices), default=0)
        menu.set_options([_row(choice, width) for choice in scene.choices])
        self._arrange()
        open_rows = (row for row, choice in enumerate(scene.choices) if not choice.refusal)
        self._point(next(open_rows, 0) if scene.cursor is None else scene.cursor, is_new_scene=True)
        if scene.cursor:
            # The menu has its new height only then.
            self.call_after_refresh(menu.scroll_to_highlight)
        if scene.opens_at_end:
            self._view.scroll_end(animate=False)
        else:
            self._view.scroll_home(animate=False, immediate=True)

    def _arrange(self) -> None:
        """The picture comes first and the menu next, and either scrolls if it must. The rest is for reading."""
        scene, (columns, rows) = self.scene, self.app.size
        has_side_log = bool(scene.log) and columns >= _WIDE
        width = max(1, columns - _MARGINS - _LOG_WIDTH * has_side_log)
        picture = scene.picture(Size(width, rows)) if callable(scene.picture) else scene.picture
        picture = text("\n", picture, "\n ") if picture and rows >= _TALL else picture
        rows -= self._show_bars(columns - 2)
        self._picture.update(picture)
        has_panel = not scene.details_beside and bool(scene.log or any(choice.detail for choice in scene.choices))
        tall = picture.get_height({}, width) * bool(picture)
        has_panel &= not scene.vital_rows or tall + 1 + scene.vital_rows + _LEAST_PANEL <= rows
        room, wanted = rows - _LEAST_PANEL * has_panel, len(scene.choices) + bool(scene.choices or scene.prompt)
        shown = _sized(self._view, min(tall, room - min(wanted, _LEAST_MENU)))
        rest = rows - shown - _sized(self._menu, min(wanted, room - shown))
        self._about.set_class(scene.details_beside, "beside")
        self._log.set_class(has_side_log, "beside")
        self._shares_panel = bool(scene.log) and not has_side_log and rest < 2 * _LEAST_PANEL
        if scene.details_beside or has_side_log or not scene.log:
            detail_rows, log_rows = rows if scene.details_beside else rest * has_panel, rows * has_side_log
        else:
            detail_rows = rest * self._prefers_detail if self._shares_panel else min(rest // 2, _MOST_DETAIL)
            log_rows = rest - detail_rows
        _sized(self._about, detail_rows)
        _sized(self._log, log_rows)
        self._show_log(Size(_LOG_WIDTH - 3, log_rows) if has_side_log else Size(width, log_rows - 1))

    def _show_bars(self, width: int) -> int:
        """Gives the rows that they take, with the heading's."""
        commands = [_command(choice) for choice in self.scene.commands if choice.label]
        spaced = joined(commands, "  ")
        self._keys.update(spaced if spaced.cell_length <= width else joined(commands, " "), layout=False)
        self._notice_line.update(self._notice, layout=False)
        return 2 + _sized(self._notice_line, min(self._notice.get_height({}, width), _MOST_NOTICE) * bool(self._notice))

    def _show_log(self, room: Size) -> None:
        lines: list[Text] = []
        for line in reversed(self.scene.log):
            if len(lines) >= room.height:
                break
            lines[:0] = line.wrap(room.width) if line.cell_length > room.width else [line]
        self._log.update(Text("\n").join(lines[-room.height :]), layout=False)

    def _point(self, row: int, is_new_scene: bool = False) -> None:
        choices = self.scene.choices
        if choices:
            self._menu.highlighted = row = row % len(choices)
        self._show_detail(choices[row].detail if choices else BLANK, is_new_scene)

    def _show_detail(self, detail: Text, is_new_scene: bool = False) -> None:
        """Laying the screen out is most of what a key costs, and text that fits its panel needs none."""
        width, height = self._about.size
        fits = width and not self._about.max_scroll_y and detail.get_height({}, width) <= height
        self._detail.update(detail, layout=is_new_scene or not fits)
        if self._about.scroll_y:
            self._about.scroll_home(animate=False, immediate=True)

    def _turn_to_detail(self) -> None:
        if self._shares_panel and not self._prefers_detail:
            self._prefers_detail = True
            self._arrange()

    def _choose(self, choice: Choice) -> None:
        if choice.refusal:
            self.say(choice.refusal)
        elif self._answer and self.is_asking and (choice.value is not None or choice in self.scene.commands):
            self._answer.set_result(choice.value)

    def _press(self, key: str) -> None:
        scene, cursor = self.scene, self.cursor or 0
        if key in (moves := {"up": cursor - 1, "down": cursor + 1, "home": 0, "end": -1}):
            self._point(moves[key])
            self._turn_to_detail()
        elif key in ("pageup", "pagedown"):
            self._page(1 if key == "pagedown" else -1)
        elif key in ("enter", "space") and scene.choices:
            self._choose(scene.choices[cursor])
        elif chosen := next((choice for choice in (*scene.choices, *scene.commands) if choice.key == key), None):
            if chosen in scene.choices:
                self._point(scene.choices.index(chosen))
            self._choose(chosen)

    def _page(self, direction: int) -> None:
        if pane := next((pane for pane in (self._view, self._about) if pane.display and pane.max_scroll_y), None):
            pane.scroll_relative(y=direction * max(1, pane.size.height - 1), animate=False)
        elif last := len(self.scene.choices):
            self._point(max(0, min((self.cursor or 0) + direction * self._menu.size.height, last - 1)))

    async def on_key(self, event: events.Key) -> None:
        if self.is_asking:
            self._press(event.character.lower() if event.character and event.character > " " else event.key)
            # The next scene is put up before the next key is read.
            await asyncio.sleep(0)
        elif event.key == "escape" and self._skippable:
            self._skippable.cancel()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_asking and event.option in self._menu.options:
            self._point(event.option_index)
            self._choose(self.scene.choices[event.option_index])

    def on_click(self, event: events.Click) -> None:
        if self.is_asking and not _is_repeat(event) and (key := event.style.meta.get("key")):
            self._press(key)
        else:
            self.on_mouse_move(event)

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        meta, scene = event.style.meta, self.scene
        if meta.get("spot") in range(len(scene.spots)):
            self._show_detail(scene.spots[meta["spot"]])
            self._turn_to_detail()
        elif isinstance(event, events.MouseMove) and meta.get("option") in range(len(scene.choices)):
            self._point(meta["option"])
            self._turn_to_detail()

    def on_resize(self) -> None:
        self._arrange()


def _is_repeat(click: events.Click) -> bool:
    """The second half of a double click would choose whatever took the first's place, and no action can be undone."""
    return click.chain > 1


def _sized(widget: Static | VerticalScroll | OptionList, rows: int) -> int:
    rows = max(0, rows)
    widget.display, widget.styles.height = rows > 0, rows
    return rows


def _row(choice: Choice, key_width: int) -> Text:
    label = joined(choice.label.split(), " ")
    key = fitted((choice.key, FAINT if choice.refusal else KEY), key_width + 1) if key_width else BLANK
    return text(key, (label.without_spans, FAINT) if choice.refusal else label)


def _command(choice: Choice) -> Text:
    return pressing(choice.key, text((_KEY_NAMES.get(choice.key, choice.key), KEY), " ", choice.label))
