"""Fields, items and values, named as a designer sees them in a form."""

from typing import Any

from echospire_sim.errors import KeyPath
from echospire_sim.formatting import humanize

# Lists whose places each have a meaning.
_ENDS = {"width": ("Fewest nodes", "Most nodes"), "anchor_layers": ("First layer", "Last layer")}
_ITEMS = {"enemies": "enemy", "bosses": "boss", "bans": "class", "after": "quest", "stock": "card", "cycle": "step"}
_ITEMS |= dict.fromkeys(["success", "failure", "penalty", "missed"], "effect")


def item_label(field: str, place: int) -> str:
    if field in _ENDS:
        return _ENDS[field][place]
    if field == "xp_levels":
        return f"Level {place + 1}"
    number = place + 1
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix} {_ITEMS.get(field, field.removesuffix('s').replace('_', ' '))}"


def path_label(path: KeyPath) -> str:
    """As in "2nd effect > Amount"."""
    labels: list[str] = []
    for above, key in zip(("", *path), path, strict=False):
        if isinstance(key, int):
            labels[-1:] = [item_label(str(above), key)]
        else:
            labels.append(humanize(key))
    return " > ".join(labels)


def value_label(value: Any) -> str:
    match value:
        case None | "" | []:
            return "nothing"
        case bool():
            return "yes" if value else "no"
        case list():
            return ", ".join(map(value_label, value))
        case dict():
            keys = sorted(value, key=lambda key: key not in ("do", "when", "name"))
            return f"({', '.join(f'{humanize(key).lower()} {value_label(value[key])}' for key in keys)})"
        case str():
            return f"“{value}”"
    return str(value)
