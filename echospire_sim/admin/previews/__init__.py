"""What stands beside a form: the record as the game would have it."""

from echospire_sim.admin.previews.card import CardPreview
from echospire_sim.admin.previews.enemy import EnemyPreview
from echospire_sim.admin.previews.realm_map import MapPreview
from echospire_sim.admin.previews.story import EventPreview, QuestPreview
from echospire_sim.admin.previews.text import TextPreview
from echospire_sim.api.models.records import RULES

# Any other kind has a `TextPreview`.
PREVIEWS: dict[str, type[TextPreview]] = {
    "cards": CardPreview,
    "enemies": EnemyPreview,
    "maps": MapPreview,
    RULES: MapPreview,
    "events": EventPreview,
    "quests": QuestPreview,
}
