"""Jobs, fields and the simulator's messages, in the names that a designer sees elsewhere in the admin."""

import re

from echospire_sim.admin import widgets
from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.records import RULES, Data, record_of_path
from echospire_sim.formatting import counted
from echospire_sim.ruleset.loading.changes import path_words
from echospire_sim.ruleset.loading.sources import SECTIONS

# The launcher's fields, by a job's keywords.
LABELS = {
    "classes": "Classes",
    "factions": "Factions",
    "difficulties": "Difficulties",
    "unlocks": "Unlocks",
    "policies": "Policies",
    "quest": "Quest",
    "runs": "Runs a pair",
    "seed": "Seed",
    "tiers": "Tiers",
    "vary": "Numbers to vary",
    "clear": "Findings to clear",
    "band": "Target band",
    "budget": "Most runs in the search",
    "max_edits": "Most edits",
}
# The keywords that name entries, each with their kind.
_SELECTORS = {kind: kind for kind in ("classes", "factions", "difficulties", "unlocks")} | {"quest": "quests"}

_KEYWORDS = {"class": "classes", "faction": "factions", "difficulty": "difficulties", "unlock": "unlocks"}
_KEYWORDS |= {"policy": "policies", "tier": "tiers", "max-edits": "max_edits"}
_ABOUT_ENTRIES = ("--class:", "--faction:", "--tier:", "--unlock:")
_PATH = re.compile(rf"\b(?:{'|'.join(SECTIONS)})(?:\.\w+|\[\d+\])+")
_OPTION = re.compile(r"--([a-z]+(?:-[a-z]+)?)")
_COMMAND_LINE_ONLY = re.compile(r"--set |, or price it with: echospire .*|: see `compare`")


def field_name(path: str) -> str:
    """Within its entry. Places in a list count from 1."""
    kind, *words = path_words(path)
    inner = [str(int(word) + 1) if word.isdecimal() else word for word in words[kind != RULES :]]
    # An entry's values are known by their own names.
    return widgets.humanize("_".join([word for word in inner[:-1] if word != "values"] + inner[-1:]))


def entry_name(page: PageContext, path: str) -> str:
    kind, member = record_of_path(path)
    return "Rules" if kind == RULES else page.name(kind, member)


def path_name(page: PageContext, path: str) -> str:
    return ": ".join(filter(None, [entry_name(page, path), field_name(path)]))


def reworded(page: PageContext, message: str) -> str:
    """For prose that is written for the command line and comes only as text: a job's error, or a tune's verdict."""

    def label(option: re.Match[str]) -> str:
        keyword = _KEYWORDS.get(option[1], option[1])
        return f"“{LABELS[keyword]}”" if keyword in LABELS else option[0]

    if message.startswith(_ABOUT_ENTRIES):
        names = {member: name for kind in _SELECTORS.values() for member, name in page.names[kind].items()}
        message = re.sub(r"(?<!-)\b\w+", lambda word: names.get(word[0], word[0]), message)
    message = _COMMAND_LINE_ONLY.sub(lambda found: "." * found[0].startswith(","), message)
    return _PATH.sub(lambda path: path_name(page, path[0]), _OPTION.sub(label, message))


def selection_label(page: PageContext, request: Data) -> str:
    """What a job played."""
    parts = [counted(request["runs"], "run") + " a pair"]
    for keyword, kind in _SELECTORS.items():
        members = [request[keyword]] if isinstance(request.get(keyword), str) else request.get(keyword) or []
        parts += [page.name(kind, member) for member in members]
    parts += [f"{policy} policy" for policy in request.get("policies") or []]
    parts += [f"tier {tier}" for tier in request.get("tiers") or []]
    parts += ["with edits of its own"] * bool(request.get("patch") or request.get("changes"))
    return ", ".join([*parts, *[f"seed {request.get('seed')}"] * ("seed" in request)])
