"""Which preview each kind has."""

from echospire_sim.admin.page import PageContext
from echospire_sim.admin.previews.card import CardPreview
from echospire_sim.admin.previews.enemy import EnemyPreview
from echospire_sim.admin.previews.realm_map import MapPreview
from echospire_sim.admin.previews.story import EventPreview, QuestPreview
from echospire_sim.admin.previews.text import TextPreview
from echospire_sim.admin.widgets import Handler
from echospire_sim.api.models.records import RULES, RecordKey

_PREVIEWS: dict[str, type[TextPreview]] = {
    "cards": CardPreview,
    "enemies": EnemyPreview,
    "maps": MapPreview,
    RULES: MapPreview,
    "events": EventPreview,
    "quests": QuestPreview,
}


def preview_for(page: PageContext, key: RecordKey, ask_again: Handler) -> TextPreview:
    return _PREVIEWS.get(key[0], TextPreview)(page, ask_again)
