"""A server's snapshot as this release can read it. A later release's may have kinds and fields that are new."""

import json
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from echospire_sim.api.models.records import RULES, Data
from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import Content, from_snapshot
from echospire_sim.ruleset.schema.entries import KINDS, CardUpgrade, ConstructUpgrade
from echospire_sim.ruleset.schema.rules import GameRules

_UPGRADE_FIELDS = {*CardUpgrade.model_fields, *ConstructUpgrade.model_fields}


class ServerContent(NamedTuple):
    content: Content
    # As the server sent it.
    text: str
    is_whole: bool


def read_snapshot(text: str) -> ServerContent:
    try:
        return ServerContent(from_snapshot(text), text, True)
    except InputError:
        sent = json.loads(text)
        if not isinstance(sent, dict):
            raise
    known = {name: part for name, part in sent.items() if name in ("format", RULES, *KINDS)}
    _drop_unknown_fields(GameRules, known.get(RULES, {}))
    for kind, spec in KINDS.items():
        for entry in known.get(kind, {}).values():
            _drop_unknown_fields(spec.model, entry)
    return ServerContent(from_snapshot(json.dumps(known)), text, False)


def _drop_unknown_fields(model: type[BaseModel], entry: Data) -> None:
    # An upgrade's schema takes any key, as the name of one of the entry's values.
    for name in entry.get("upgrade", {}).keys() - {*entry.get("values", ()), *_UPGRADE_FIELDS}:
        del entry["upgrade"][name]
    try:
        model.model_validate(entry)
    except ValidationError as failure:
        for *path, name in (error["loc"] for error in failure.errors() if error["type"] == "extra_forbidden"):
            holder: Any = entry
            for key in path:
                holder = holder[key]
            del holder[name]
