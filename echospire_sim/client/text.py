"""Styled text. All that is shown is built here, so a name or a story is never read as markup or drives the terminal."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from textual.content import Content as Text

from echospire_sim.terminal_text import plain

__all__ = ["Text"]

Part = str | Text | tuple[str | Text, str]

KEY, STRONG, FAINT = "bold $text-accent", "bold", "$foreground 60%"
BAD, GOOD, GOLD, COOL = "$text-error", "$text-success", "$text-warning", "$text-primary"
BLANK = Text()


def text(*parts: Part) -> Text:
    """Strings, or each with its style."""
    return _styled(parts[0]) if len(parts) == 1 else BLANK.join(map(_styled, parts))


def _styled(part: Part) -> Text:
    words, style = part if isinstance(part, tuple) else (part, "")
    if isinstance(words, str):
        return _styled_string(words, style)
    return words.stylize_before(style) if style else words


@lru_cache(maxsize=4096)
def _styled_string(words: str, style: str) -> Text:
    """Most of a scene's words were in the last one."""
    return _styled((Text(plain(words)), style))


def joined(parts: Iterable[Part | None], between: str = "\n") -> Text:
    """Without the parts that are empty."""
    return Text(between).join([styled for part in parts if part and (styled := _styled(part))])


def paragraphs(*parts: Part | None) -> Text:
    return joined(parts, "\n\n")


def fitted(part: Part, width: int) -> Text:
    """One line of exactly that many cells."""
    styled = _styled(part)
    if "\n" in styled.plain:
        styled = joined(styled.split(), " ")
    return styled.truncate(width, ellipsis=True, pad=True)


def columns(rows: Sequence[Sequence[Part]], widest: int = 26) -> list[Text]:
    """A line for each row, with its cells lined up. An empty column is dropped, and the last is not cut."""
    cells = [[*map(_styled, row)] for row in rows]
    widths = [min(widest, max(cell.cell_length for cell in column)) for column in zip(*cells, strict=True)]
    return [
        joined([*(fitted(cell, width) for cell, width in zip(row[:-1], widths, strict=False) if width), row[-1]], "  ")
        for row in cells
    ]
