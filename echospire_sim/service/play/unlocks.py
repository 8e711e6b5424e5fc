"""Which unlocks a run starts with unasked, for the server and for a client that plays offline."""

from collections.abc import Iterable

from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.quests import Unlock


def is_lasting(unlock: Unlock) -> bool:
    return not unlock.deck and bool(unlock.max_hp or unlock.gold or unlock.relic)


def lasting_unlocks(content: Content, owned: Iterable[str], has_hero: bool) -> list[str]:
    """Those that every run of a hero has. Quick play has none, so that it is the same for all."""
    unlocks = content.pack.unlocks
    return [key for key in owned if key in unlocks and is_lasting(unlocks[key])] if has_hero else []
