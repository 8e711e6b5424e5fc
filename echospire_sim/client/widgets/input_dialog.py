"""A box for typed text. What was typed stays in it until it is accepted."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, ClassVar, NamedTuple

from textual import on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from echospire_sim.client.errors import SHOWN_ERRORS, error_text
from echospire_sim.client.text import STRONG, text


class InputField(NamedTuple):
    label: str
    value: str = ""
    is_secret: bool = False


class InputDialog(ModalScreen[bool]):
    """`accept` is given the values in order, and raises to refuse them. The result says whether it took them."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape", "cancel")]

    def __init__(self, title: str, fields: Sequence[InputField], accept: Callable[..., Awaitable[Any]]) -> None:
        super().__init__()
        self._title, self._fields, self._accept = title, fields, accept
        self.is_sending = False

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(text((self._title, STRONG)))
            for field in self._fields:
                yield Static(text(field.label), classes="label")
                yield Input(field.value, password=field.is_secret, compact=True)
            yield Static(id="problem")
            with Horizontal():
                yield Button("OK", "primary", id="ok", compact=True)
                yield Button("Cancel", id="cancel", compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.input is self.query(Input).last():
            self._submit()
        else:
            self.focus_next()

    @on(Button.Pressed, "#ok")
    def _submit(self) -> None:
        if not self.is_sending:
            self.is_sending = True
            self._send()

    @on(Button.Pressed, "#cancel")
    def action_cancel(self) -> None:
        if not self.is_sending:
            self.dismiss(False)

    @work
    async def _send(self) -> None:
        problem = self.query_one("#problem", Static)
        problem.update("Sending…")
        try:
            await self._accept(*(field.value for field in self.query(Input)))
        except SHOWN_ERRORS as error:
            problem.update(text(error_text(error)))
            self.is_sending = False
        else:
            self.dismiss(True)
