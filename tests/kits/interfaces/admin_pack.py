"""The shipped game cut down to a few records of each kind, since the admin checks the whole draft at every edit."""

from collections import defaultdict
from functools import cache

from echospire_sim.ruleset.content import Content, load_content
from echospire_sim.ruleset.loading.sources import Source

WHOLE = ("rules", "classes", "factions", "difficulties", "services")
KEPT = {
    # The Anchor has enough to choose from that a sweep tells a strong card from the rest.
    "cards": "answer_the_bell ballast_punch blowoff_valve bulkhead challenge come_all_ye crush_depth dead_weight "
    "escape_velocity coolant_flush mark_target second_wind seraph_of_rot bile_baptism",
    "consumables": "ampoule_of_plate",
    "encounters": "corroded_engine_heart crucible_incarnate null_arbiter siege_echo temporal_parasite "
    "unmaking_tide halting_problem last_gate refugee_shield echo_wraiths rust_scavengers",
    "environments": "clock_skew",
    "events": "wildcat_well",
    "maps": "mutinous_gate",
    "minigames": "echo_shard_distillation",
    "quests": "rift_run",
    "realms": "bastion_marches",
    "relics": "alembic_of_tears",
    "unlocks": "aethari_border",
}


@cache
def small_pack():
    """Those records, and all that they name."""
    shipped, named_by = load_content(), defaultdict(set)
    snapshot = shipped.snapshot()
    for record, paths in shipped.writer.index.mentions.items():
        for path in paths:
            named_by[path[:2]].add(record)
    found = {(kind, key) for kind in WHOLE for key in snapshot[kind]}
    found |= {(kind, key) for kind, keys in KEPT.items() for key in keys.split()}
    while more := {named for record in found for named in named_by[record]} - found:
        found |= more
    for kind in snapshot.keys() - {"format"}:
        snapshot[kind] = {key: data for key, data in snapshot[kind].items() if (kind, key) in found}
    return Content(Source.of(snapshot, "the small pack"))
