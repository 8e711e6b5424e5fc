"""A progress bar on standard error, which shows only on a terminal or in a notebook."""

import html
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

_REFRESHES_PER_SECOND = 4
# If set, it is told the stage, what is done and the total, in place of a bar.
watcher: ContextVar[Callable[[str, int, int], None] | None] = ContextVar("watcher", default=None)


@contextmanager
def progress_bar(what: str, total: int, done: int = 0, shown: bool = True) -> Iterator[Callable[[int], None]]:
    """Gives a function that adds to what is done."""
    if shown and (tell := watcher.get()):

        def add(count: int) -> None:
            nonlocal done
            done += count
            tell(what, done, total)

        add(0)
        yield add
        return
    console = Console(stderr=True)
    if shown and console.is_jupyter:
        with _notebook_bar(what, total, done) as advance:
            yield advance
        return
    columns = TextColumn(what), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    hidden = not (shown and console.is_terminal)
    with Progress(
        *columns, console=console, transient=True, disable=hidden, refresh_per_second=_REFRESHES_PER_SECOND
    ) as bar:
        task = bar.add_task(what, total=total, completed=done)
        yield lambda count: bar.advance(task, count)


@contextmanager
def _notebook_bar(what: str, total: int, done: int) -> Iterator[Callable[[int], None]]:
    """Rich's bar needs ipywidgets in a notebook, and without them shows a warning instead."""
    from IPython.display import display

    began = drawn = time.monotonic()
    gained = 0

    def bundle() -> dict[str, str]:
        left = f", about {(drawn - began) * (total - done - gained) / gained:,.0f} s left" if gained else ""
        count = f"{done + gained:,} of {total:,}{left}"
        bar = f'<progress value="{done + gained}" max="{total}"></progress>'
        return {"text/html": f"{html.escape(what)} {bar} {count}", "text/plain": f"{what}: {count}"}

    def advance(count: int) -> None:
        nonlocal gained, drawn
        gained += count
        if time.monotonic() - drawn >= 1 / _REFRESHES_PER_SECOND:
            drawn = time.monotonic()
            handle.update(bundle(), raw=True)

    handle = display(bundle(), raw=True, display_id=True)
    try:
        yield advance
    finally:
        # Only this output is emptied: clearing the cell would take what the user printed too.
        handle.update({"text/html": "", "text/plain": ""}, raw=True)
