"""Jobs and fields, in the names that a designer sees elsewhere in the admin."""

from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.records import Data, path_title
from echospire_sim.formatting import counted

# The keywords that name entries, each with their kind.
_SELECTORS = {kind: kind for kind in ("classes", "factions", "difficulties", "unlocks", "cards", "relics")}
_SELECTORS |= {"quest": "quests"}
_COUNTED = {"synergies": ("run", "test"), "seeds": ("play", "seed"), "train": ("run", "class")}


def path_name(page: PageContext, path: str) -> str:
    return path_title(path, page.name)


def selection_label(page: PageContext, request: Data) -> str:
    """What a job played."""
    if request["kind"] == "collect":
        return f"The latest {counted(request['runs'], 'run')} at most"
    if request["kind"] == "review":
        return f"Judged by {request['level']}, with up to {counted(request['runs'], 'rollout')}"
    noun, each = _COUNTED.get(request["kind"], ("run", "pair"))
    parts = ["Up to " * bool(request.get("stops_early")) + f"{counted(request['runs'], noun)} a {each}"]
    for keyword, kind in _SELECTORS.items():
        members = [request[keyword]] if isinstance(request.get(keyword), str) else request.get(keyword) or []
        parts += [page.name(kind, member) for member in members]
    parts += [f"{policy} policy" for policy in request.get("policies") or []]
    parts += [f"tier {tier}" for tier in request.get("tiers") or []]
    parts += ["from nothing"] * bool(request.get("from_scratch"))
    parts += ["without adapting"] * (request.get("adapt") is False)
    parts += ["with edits of its own"] * bool(request.get("patch") or request.get("changes"))
    return ", ".join([*parts, *[f"seed {request.get('seed')}"] * ("seed" in request)])
