"""What in the draft needs a record, where runs meet it, and which records fit a field."""

from collections import defaultdict
from functools import lru_cache

from echospire_sim.analysis.edits.references import ReferenceGraph
from echospire_sim.api.models.draft import Meeting, Use, Uses
from echospire_sim.api.models.records import RULES, RecordKey
from echospire_sim.authoring.changed_fields import PackPart
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.effects import DRAFTED

# A run comes to an enemy by way of these, and to an encounter by way of those.
_SUMMONERS, _HOSTS = ("enemies", "statuses"), ("encounters", "maps", "events")


def uses(content: Content, key: RecordKey) -> Uses:
    paths: dict[RecordKey, list[KeyPath]] = defaultdict(list)
    for path in content.index.mentions.get(key, ()):
        user, inner = ((RULES, RULES), path[1:]) if path[0] == RULES else ((str(path[0]), str(path[1])), path[2:])
        if user != key:
            paths[user].append(inner)
    return Uses(
        used_by=[Use(kind=kind, id=member, paths=paths[kind, member]) for kind, member in sorted(paths)],
        met_in=_meetings(_references(content), PackPart(*key)) if key[0] in ("enemies", "encounters") else [],
    )


def fitting(content: Content) -> dict[str, list[str]]:
    """By the name of each list that takes only some records of its kind, their ids."""
    pack = content.pack
    return {
        "bosses": [key for key, encounter in pack.encounters.items() if encounter.tier == "boss"],
        "stock": [key for key, card in pack.cards.items() if card.rarity in DRAFTED],
        "unlocks": [key for key, unlock in pack.unlocks.items() if not unlock.comes_with_level],
    }


_references = lru_cache(maxsize=1)(ReferenceGraph)


def _meetings(references: ReferenceGraph, part: PackPart) -> list[Meeting]:
    reached = {source.id for source in references.leading_to(part, _SUMMONERS) if source.kind == "encounters"}
    found = []
    for key in sorted(reached & references.pack.encounters.keys()):
        realms: dict[str, set[int]] = defaultdict(set)
        for source in references.leading_to(PackPart("encounters", key), _HOSTS):
            if source.kind == "quests" and (place := source.position("realms")) is not None:
                realms[source.id].add(place + 1)
        by_quest = {quest: sorted(realms[quest]) for quest in sorted(realms)}
        found.append(Meeting(encounter=key, tier=references.pack.encounters[key].tier, realms=by_quest))
    return found
