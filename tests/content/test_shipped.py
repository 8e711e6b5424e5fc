"""The shipped game keeps each of its fixed numbers, and locks it so that tuning leaves it alone."""

import pytest

from echospire_sim import load_content
from echospire_sim.ruleset.compile.runs import starter_deck

BANS = {
    "valerii": {"drifter", "catalyst"},
    "syntacta": {"catalyst"},
    "aethari": {"machinist"},
    "annalis": {"machinist", "catalyst"},
    "salvari": {"conduit"},
    "unaligned": set(),
}
STATED = {
    "cards.iron_discipline": "cost=0 values.block=6",
    "cards.stasis_barrier": "values.block=12 values.later=4",
    "cards.centurions_resolve": "values.block=8 values.energy=0 upgrade.energy=1",
    "cards.iron_will": "values.strength=1",
    "cards.optimised_draw": "cost=0 values.draw=2 values.back=1",
    "cards.calculated_strike": "values.damage=8 values.exact=14 values.place=3",
    "cards.predictive_model": "values.seen=3",
    "cards.recursive_loop": "values.free=0 values.draw=1",
    "cards.searing_transaction": "values.burn=3 values.damage=15",
    "cards.volatile_investment": "values.damage=10 values.bloodied=18",
    "cards.profit_margin": "values.damage=4",
    "cards.borrowed_knowledge": "cost=1 values.damage=12",
    "cards.jury_rigged_coupler": "cost=0 values.energy=2 values.block=5",
    "cards.spare_part": "cost=0",
    "cards.loose_part": "cost=0",
    "constructs.sentry_turret": "values.damage=5",
    "constructs.shield_generator": "values.block=3",
    "relics.ferrum_shard": "values.block=3",
    "relics.logic_shard": "values.cards=3 values.draw=1",
    "relics.gilded_catalyst": "values.strength=1",
    "relics.scribes_echo": "values.cards=5 values.draw=1",
    "relics.salvaged_regulator": "values.block=2",
    "encounters.refugee_shield": "turns=6 values.damage=15",
    "encounters.data_core_defence": "turns=5 values.damage=12",
    "encounters.distillation_vat": "turns=4 values.damage=10",
    "encounters.archive_vigil": "turns=5 values.damage=12",
    "encounters.gravity_problem": "turns=4 values.damage=10",
    "enemies.warped_sentinel": "values.drain=3 values.period=2",
    "enemies.fractured_compiler": "values.period=2",
    "enemies.void_distiller": "values.heal=5",
    "enemies.siege_echo": "values.fracture_period=2 values.calm_turns=8",
    "enemies.null_arbiter": "values.per_cost=4 values.period=3",
    "enemies.crucible_incarnate": "values.burn=3 values.flare_multiplier=2 values.period=3 "
    "values.least_block=10 values.most_block=15",
    "enemies.temporal_parasite": "values.stolen=1 values.period=3",
    "enemies.corroded_engine_heart": "values.hits=3 values.period=4",
    "statuses.structural_fracture": "values.step=5",
    "statuses.enraged": "values.bonus_percent=50",
    "statuses.unit_447": "values.damage=3",
    "statuses.red_vial": "values.bonus_percent=50",
    "events.weight_of_the_shield": "values.gold=15 values.block=8",
    "events.cost_of_variables": "values.energy=1",
    "events.luxs_wager": "values.hp=10 values.attacks=3 values.heal=15",
    "events.archivists_dilemma": "values.max_hp=3",
    "events.honest_thief": "values.gold=25",
    "services.repair": "points=1 values.percent=10",
    "services.recalibrate": "points=2",
    "services.defragment": "points=2",
    "services.fortify": "points=1 values.block=10",
    "services.pre_compute": "points=1 values.energy=1",
    "services.speculate": "points=1 values.hp=5 values.gold=30",
    "services.record": "points=1",
    "services.jury_rig": "points=1",
    "classes.anchor": "innate.cooldown=4 ultimate.values.hp_left=1",
    "classes.drifter": "innate.cooldown=3 ultimate.values.energy=2 ultimate.values.draw=2",
    "classes.conduit": "innate.cooldown=3 ultimate.values.energy_left=1",
    "classes.machinist": "innate.cooldown=3 innate.values.wear_percent=50 ultimate.values.energy=3",
    "classes.catalyst": "innate.cooldown=3 innate.values.draw=1 innate.values.refund=1",
    "factions.valerii": "passive.values.block=3",
    "factions.syntacta": "passive.cooldown=1 passive.values.seen=2",
    "factions.aethari": "passive.values.burn=2 passive.values.bonus_percent=20",
    "factions.annalis": "passive.cooldown=1 passive.effects.0.cost=1",
    "factions.salvari": "passive.values.energy=1",
    "rules": "breach_percent=25 drag_percent=25 max_density=10 grav_locked_draw_loss=1 max_echo_lock=5 "
    "echo_lock_multiplier=3 stability_points=3 card_prices.common=50 card_prices.uncommon=75 "
    "card_prices.rare=100 sale_prices.common=15 sale_prices.uncommon=30 sale_prices.rare=60 "
    "splice_prices.exhaust=50 splice_prices.retain=75 splice_prices.damage=100 splice_damage=3",
}
SHOP_STOCK = {
    "valerii": ["stasis_barrier", "centurions_resolve", "iron_will"],
    "syntacta": ["calculated_strike", "predictive_model", "recursive_loop"],
    "aethari": ["searing_transaction", "volatile_investment", "profit_margin"],
}
HEAD_COUNTS = {
    **dict.fromkeys(["glitch_constructs", "shard_addicts", "echo_wraiths", "rust_scavengers"], 2),
    **dict.fromkeys(["warped_sentinels", "void_distillers"], 2),
    **dict.fromkeys(["data_core_defence", "distillation_vat"], 3),
    **dict.fromkeys(["archive_vigil", "gravity_problem"], 4),
}


def dig(data, path):
    for key in path.split("."):
        data = data[int(key) if key.isdigit() else key]
    return data


def test_seven_bans_leave_23_pairs_with_ten_card_starter_decks():
    content = load_content()
    assert {key: set(faction.bans) for key, faction in content.pack.factions.items()} == BANS
    assert [len(starter_deck(content.pack, *pair)) for pair in content.pairs()] == [10] * 23


@pytest.mark.parametrize("path", STATED)
def test_a_stated_number_is_kept_and_locked(path):
    entry = dig(load_content().snapshot(), path)
    stated = {field: int(number) for field, number in (pair.split("=") for pair in STATED[path].split())}
    assert {field: dig(entry, field) for field in stated} == stated
    assert stated.keys() <= set(entry["locked"])


@pytest.mark.parametrize("faction", SHOP_STOCK)
def test_the_stated_shop_stock_has_the_rarity_of_its_price(faction):
    cards = [load_content().pack.cards[key] for key in SHOP_STOCK[faction]]
    assert [(card.faction, card.rarity) for card in cards] == [(faction, r) for r in ("common", "uncommon", "rare")]


def test_encounters_have_their_stated_head_counts():
    encounters = load_content().pack.encounters
    assert {key: len(encounters[key].enemies) for key in HEAD_COUNTS} == HEAD_COUNTS


def test_the_coupler_and_the_parts_exhaust():
    cards = load_content().pack.cards
    assert all("exhaust" in cards[key].keywords for key in ("jury_rigged_coupler", "spare_part", "loose_part"))


def test_hp_keeps_the_designs_order():
    pack = load_content().pack
    bosses = ("corroded_engine_heart", "siege_echo", "null_arbiter", "temporal_parasite", "crucible_incarnate")
    very_high, high, *medium_high, medium = (pack.enemies[key].hp for key in bosses)
    assert very_high > high > max(medium_high) and min(medium_high) > medium
    most, *others, least = (pack.classes[key].hp for key in ("anchor", "machinist", "catalyst", "conduit", "drifter"))
    assert most > max(others) and min(others) > least
