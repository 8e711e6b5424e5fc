"""Checks the fields that lead a player on and have no table: levels, templates of orders, and prompts."""

from echospire_sim.core.groups import FIGHT_NODES
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.plans.scope import PackIndex
from echospire_sim.ruleset.schema.quests import MapLayer, Quest


def check_progression(index: PackIndex) -> None:
    # Faulty rules have been replaced by the shipped ones, whose table is not this pack's.
    if not any(problem.path[:1] == ("rules",) for problem in index.problems):
        _check_levels_exist(index)
    for key, quest in index.pack.quests.items():
        _check_quest(index, quest, ("quests", key))
    for key, realm_map in index.pack.maps.items():
        anchor = realm_map.anchor_layers or [0, 0]
        for number, layer in enumerate(realm_map.layers):
            if layer.prompts:
                path = ("maps", key, "layers", number, "prompts")
                _check_prompts(index, layer, path, anchor[0] <= number + 1 <= anchor[1])


def _check_levels_exist(index: PackIndex) -> None:
    highest = len(index.pack.rules.level_totals)
    for kind in ("quests", "unlocks"):
        for key, entry in getattr(index.pack, kind).items():
            if (entry.xp_level or 1) > highest:
                message = f"nobody can reach level {entry.xp_level}: the highest is {highest}."
                index.report((kind, key, "xp_level"), f"{message} Lower it, or add to the rules' XP levels.")


def _check_quest(index: PackIndex, quest: Quest, path: KeyPath) -> None:
    report = index.report
    if quest.xp_level and quest.is_quick_play:
        report((*path, "xp_level"), "quick play has no hero, and so no level. Remove it, or give another mode.")
    if quest.is_template and quest.mode != "infinite":
        report((*path, "orders_weight"), "only an infinite quest is issued as orders. Set 'mode' to infinite.")
    elif quest.is_template and not quest.has_tiers:
        report((*path, "orders_weight"), "orders climb in tier, and this has none. Add 'hp_percent_per_tier'.")
    for number, key in enumerate(quest.rewards.unlocks):
        if (unlock := index.entry("unlocks", key)) and unlock.comes_with_level:
            message = f"{unlock.name} comes with level {unlock.xp_level}. Remove it here, or remove its XP level."
            report((*path, "rewards", "unlocks", number), message)


def _check_prompts(index: PackIndex, layer: MapLayer, path: KeyPath, may_be_anchor: bool) -> None:
    if not (layer.encounter or any(layer.nodes.get(word) for word in FIGHT_NODES.words())):
        index.report(path, "only a fight has turns, and this layer has none. Write a 'lesson' instead.")
    # An authored layer in that range has been reported already.
    elif may_be_anchor and not (layer.encounter or layer.name):
        index.report(path, "the Anchor Rift may take this layer's place. Move it out of the anchor layers.")
    encounter = index.entry("encounters", layer.encounter or "")
    last = (encounter and encounter.turns) or index.pack.rules.turns_per_fight
    for number, prompt in enumerate(layer.prompts or ()):
        if prompt.turn > last:
            index.report((*path, number, "turn"), f"this fight is over by then. Write a turn from 1 to {last}.")
