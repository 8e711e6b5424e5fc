"""The telemetry tables: their names, their columns and their digest."""

# In the order shown to users. Every table starts with run_id, and `runs` then has the cell's labels.
COLUMNS = {
    "runs": "seed outcome death_cause total_turns realms_completed nodes_cleared decisions gold_earned gold_spent "
    "minigames_played minigames_won objectives_met",
    "combats": "combat encounter_id tier realm realm_id depth outcome turns hp_start hp_end max_hp damage_dealt "
    "damage_received block_gained cards_played statuses_applied mechanic_triggers innate_uses ultimate_uses "
    "passive_uses consumables_used cap cap_cause turns_at_play_cap play_cap_cause",
    "cards": "card_id copies first_held drawn played exhausted damage block",
    "offers": "offer position source node depth item_kind item_id price taken",
}
TABLES = tuple(COLUMNS)
# Large, and so written only on request. It is not part of the digest.
EVENTS = "events"
EVENT_COLUMNS = "step combat turn kind body unit_id subject_id amount detail extra"
# Only in a folder of people's runs, and no part of the digest either.
PEOPLE_TABLES = ("people", "picks")
# Each level plays the seed of a person's run this many times.
LEVEL_PLAYS = 2

_WRAP = 2**64


def add_digests(*parts: str) -> str:
    """Digests are sums, so that neither the order nor the size of shards matters."""
    return f"{sum(int(part, 16) for part in parts) % _WRAP:016x}"
