from functools import cache

import pytest

from echospire_sim.core.vocabulary import Trigger
from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import load_content
from echospire_sim.ruleset.schema.entries import KINDS
from echospire_sim.ruleset.schema.triggers import TRIGGERS
from echospire_sim.studies.golden.prober import Prober
from echospire_sim.studies.golden.probes import PROBED_KINDS, play_probe, probe_names
from kits.fights import attack, card, do, frozen_pack, on, relic


def named(**fields):
    return {"name": "X", **fields}


def moves(*conditions, **fields):
    rare = [{"if": condition, "effects": [do("block", 1)]} for condition in conditions]
    return named(hp=140, moves=[*rare, {"effects": [do("damage", 3)]}], **fields)


def quest(**fields):
    return named(mode="infinite", realms=[{"map": "rift"}], hp_percent_per_tier=5) | fields


def goal(formula, **fields):
    return quest(objectives=[named(id="goal", goal=formula, **fields)])


def option(**fields):
    return named(weight=0, options=[named(id="take", **fields), named(id="leave")])


# Numbers that are hard to see: the kind of entry, the number, and an entry that holds it.
ENTRIES = [
    ("cards", 12, lambda n: card(do("damage", 5, **{"if": f"target.hp <= {n}"}), type="attack")),
    ("cards", 6, lambda n: card(do("block", f"min(hero.exhaust_pile, {n})"))),
    ("cards", 6, lambda n: card(do("draw"), requires=f"this_turn.cards >= {n}")),
    ("cards", 2, lambda n: card(do("block", 1), upgrade={"cost": n})),
    ("cards", 2, lambda n: attack(5) | {"rarity": "rare", "from_realm": n}),
    ("cards", 2, lambda n: card(do("block", 1, **{"if": f"realm == {n}"}))),
    ("relics", 3, lambda n: relic(on("card_exhausted", do("block", 1), limit=n, per="turn"))),
    ("relics", 2, lambda n: relic(on("shop_entered", do("gold", 1), limit=n, per="run"))),
    ("relics", 2, lambda n: relic(on("construct_lost", do("block", 1), limit=n, per="turn"))),
    ("relics", 0, lambda n: relic(construct_slots=n)),
    ("relics", 22, lambda n: relic(damage_percent=n)),
    ("statuses", 10, lambda n: named(modifiers={"block_cap": f"max({n}, 40 - 5 * stacks)"})),
    ("statuses", 5, lambda n: named(lasts="run", triggers=[on("sanctuary_entered", do("gold", n))])),
    ("statuses", 50, lambda n: named(max=n)),
    ("statuses", 50, lambda n: named(owner="card", max=n)),
    ("statuses", 2, lambda n: named(decay={"amount": n})),
    ("keywords", 2, lambda n: named(effects=[do("block", n)])),
    ("relics", 20, lambda n: relic() | {"modifiers": [{"of": "price", "percent": -n}]}),
    ("relics", 2, lambda n: relic(on("vented", do("block", n)))),
    ("relics", 2, lambda n: relic(on("lock_spent", do("block", n)))),
    ("relics", 2, lambda n: relic(on("card_played", do("block", n), if_="card.overload"))),
    ("run_rules", 2, lambda n: named(quests=["rift_run"], triggers=[on("card_sold", do("gold", n))])),
    ("environments", 5, lambda n: named(triggers=[on("shop_entered", do("gold", n))])),
    ("consumables", 5, lambda n: named(rarity="special", effects=[do("heal", n)])),
    ("constructs", 5, lambda n: named(hp=3, upgrade={"hp": n})),
    ("enemies", 40, lambda n: moves(f"turn == {n}")),
    ("enemies", 70, lambda n: moves(f"self.hp <= {n}")),
    ("enemies", 60, lambda n: named(hp=9, moves=[{"weight": weight} for weight in (n, 40)])),
    ("enemies", 7, lambda n: named(hp=9, moves=[{"cycle": [{"effects": [do("damage", hit)]} for hit in (5000, n)]}])),
    ("events", 120, lambda n: option(requires=f"hero.gold >= {n}")),
    ("events", 5000, lambda n: option(effects=[do("lose_gold", n)])),
    ("events", 40, lambda n: option(effects=[do("gold", 1, **{"if": f"roll(1, 100) <= {n}"})])),
    ("quests", 730, lambda n: goal(f"hero.gold >= {n}")),
    ("quests", 9, lambda n: goal(f"run.elites_won >= {n}")),
    ("quests", 15, lambda n: goal("hero.deck > 100", xp=n)),
    ("quests", 2, lambda n: goal("hero.gold > 50", missed=[do("lose_hp", n)])),
    ("quests", 4, lambda n: quest(damage_percent_per_tier=n)),
    ("quests", 15, lambda n: quest(reward_percent_per_tier=n, rewards={"xp": 20})),
    ("unlocks", 3, lambda n: named(type="upgrade", max_hp=n)),
    ("unlocks", 80, lambda n: named(type="upgrade", price=n)),
    ("difficulties", 70, lambda n: named(transit_percent=n)),
    ("difficulties", 80, lambda n: named(rare_percent=n)),
]


@cache
def with_entries(step):
    patch = {}
    for number, (kind, value, entry) in enumerate(ENTRIES):
        patch.setdefault(kind, {})[f"entry_{number}"] = entry(value + step)
    return Prober(frozen_pack().changed([patch]))


@pytest.mark.parametrize("number", range(len(ENTRIES)), ids=[f"{row[0]}-{at}" for at, row in enumerate(ENTRIES)])
def test_one_point_moves_an_entrys_probe(number):
    name = f"{ENTRIES[number][0]}.entry_{number}"
    before = play_probe(with_entries(0), name)
    assert before == play_probe(with_entries(0), name)
    assert before != play_probe(with_entries(1), name)


def test_the_probes_set_off_every_trigger():
    def prober(amount):
        statuses = {
            f"on_{when.word}": named(triggers=[on(when.word, do("max_hp", amount, to="hero"), limit=9)])
            | ({} if spec.in_fight else {"lasts": "run"})
            for when, spec in TRIGGERS.items()
        }
        return Prober(frozen_pack().changed([{"statuses": statuses}]))

    before, after = prober(1), prober(2)
    names = [f"statuses.on_{when}" for when in Trigger.words()]
    assert [name for name in names if play_probe(before, name) == play_probe(after, name)] == []


@cache
def frozen_prober():
    return Prober(frozen_pack())


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("effects_per_action", "rules.limits"),
        ("plays_per_turn", "rules.limits"),
        ("max_block", "rules.limits"),
        ("min_deck", "rules.limits"),
        ("max_stacks", "rules.limits"),
        ("max_density", "statuses.density"),
        ("max_overload", "statuses.overload"),
        ("max_echo_lock", "statuses.echo_lock"),
        ("echo_lock_multiplier", "statuses.echo_lock"),
        ("burnout_damage", "statuses.overload"),
        ("breach_percent", "statuses.breach"),
        ("stasis_immunity_turns", "statuses.stasis"),
        ("splice_damage", "rules.mechanics"),
        ("shop_odds.common", "rules.shop"),
        ("loot.boss.odds.rare", "rules.rewards"),
        ("loot.elite.consumable_percent", "rules.rewards"),
        ("branch_percent", "maps.rift"),
    ],
)
def test_one_point_on_a_rule_moves_a_probe(path, name):
    value = frozen_pack().snapshot()["rules"]
    for key in path.split("."):
        value = value[key]
    edited = Prober(frozen_pack().changed(changes={f"rules.{path}": value + 1}))
    assert play_probe(edited, name) != play_probe(frozen_prober(), name)


def test_a_probe_does_not_record_a_number_that_no_play_can_meet():
    def probed(amount):
        entry = card(do("block", 1), do("block", amount, **{"if": "turn < 0"}))
        return play_probe(Prober(frozen_pack().changed([{"cards": {"entry": entry}}])), "cards.entry")

    assert probed(5) == probed(777)


def test_a_probe_shows_the_card_and_its_upgrade_played():
    (section,) = play_probe(frozen_prober(), "cards.hazard_guard")
    plays = {line: section.lines[at + 1] for at, line in enumerate(section.lines) if line.startswith(">")}
    assert plays.keys() == {"> play hazard_guard for 1", "> play hazard_guard+ for 1"}
    assert plays["> play hazard_guard for 1"].startswith("  the hero: +5 Block")


def test_every_entry_of_every_kind_has_a_probe():
    content = load_content()
    assert set(PROBED_KINDS) == {"rules", *KINDS}
    assert {f"{kind}.{key}" for kind in KINDS for key in content.rows[kind]} < set(probe_names(Prober(content)))


def test_an_id_of_the_gates_own_is_refused():
    with pytest.raises(InputError, match=r"cards\.probe__jab: .* Choose another id"):
        Prober(frozen_pack().changed([{"cards": {"probe__jab": attack(1)}}]))
