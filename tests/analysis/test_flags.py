"""Each kind of flag, on a planted fault."""

import shlex

import polars as pl
import pytest

import echospire_sim as es
from echospire_sim.analysis.items import _per_pick
from kits.fights import attack, card, do, enemy, hitter, on, relic
from kits.interfaces.cli import echospire
from kits.planted import PAIR, even_pack, small_sweep, suggested

COMMON = {"rarity": "common"}
ECHO = on("block_gained", do("lose_block"), do("block", 1), if_="turn == 3 and hero.gold % 50 == 7")
# The policy cannot see this on the card, so it takes the trap.
TOLL = on("card_drawn", do("lose_hp", 9), if_="card.cost == 0 and card.exhaust and card.type == attack")
FAULTS = {
    "cards": {
        "nuke": attack(45, cost=1, **COMMON),
        "trap": attack(25, keywords=["exhaust"], **COMMON),
        "dud": card(do("block", 1), cost=3, **COMMON),
    },
    "factions": {"valerii": {"passive": {"triggers": [TOLL]}}},
    "relics": {"echo": relic(ECHO) | COMMON},
    "enemies": {"ogre": hitter(19, hp=130), "wall": enemy(hp=400)},
    "encounters": {
        "ogre": {"name": "Ogre", "tier": "boss", "enemies": ["ogre"]},
        "wall": {"name": "Wall", "tier": "elite", "enemies": ["wall"], "levels": [1]},
    },
}
PLANTED = {
    "win_rate": "anchor/valerii",
    "overpowered": "nuke",
    "underpowered": "trap",
    "overtuned": "ogre",
    "unused": "dud",
    "loop": "echo",
    "stall": "wall",
    "cannot_lose": "power_re_route",
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return small_sweep(tmp_path_factory.mktemp("flags"), patch=FAULTS, runs=3000)


def flag_of(results, kind):
    (flag,) = results.flags().filter(kind=kind, id=PLANTED[kind]).to_dicts()
    return flag


def happened(game, kind, **fields):
    return any(event["kind"] == kind and fields.items() <= event.items() for event in game.events)


@pytest.mark.parametrize(
    ("kind", "outcomes", "event", "fields"),
    [
        ("win_rate", ["death", "stall", "loop"], "run_end", {}),
        ("overpowered", ["win"], "gain", {"item": "nuke"}),
        ("underpowered", ["death", "stall", "loop"], "gain", {"item": "trap"}),
        ("overtuned", ["death"], "fight_end", {"encounter": "ogre", "outcome": "death"}),
        ("unused", None, "offer", {"item": "dud"}),
        ("loop", ["loop"], "cap", {"cause": "echo"}),
        ("stall", ["stall"], "cap", {"cause": "wall"}),
        ("cannot_lose", None, "minigame_end", {"minigame": "power_re_route", "won": True}),
    ],
)
def test_a_planted_fault_is_flagged_with_a_run_that_shows_it(results, kind, outcomes, event, fields):
    game = es.replay(results, flag_of(results, kind)["run_id"])
    assert happened(game, event, **fields)
    assert outcomes is None or game.outcome in outcomes


def test_loops_come_first_and_the_rest_by_size(results):
    kinds, sizes = results.flags().select("kind", "size")
    assert kinds[0] == "loop"
    assert sizes.filter(kinds != "loop").is_sorted(descending=True)


@pytest.mark.parametrize(
    ("kind", "sign"), [("win_rate", 1), ("overpowered", -1), ("underpowered", 1), ("overtuned", 1), ("stall", 1)]
)
def test_a_suggestion_moves_the_win_rate_the_right_way(results, tmp_path, kind, sign):
    changes = suggested(flag_of(results, kind)["suggestion"])
    found = es.compare(changes, content=results.content, runs=600, out=tmp_path, **PAIR)
    assert sign * found.difference > 0


def test_suggestions_end_the_loop_and_the_sure_win(results, tmp_path):
    changes = [change for kind in ("loop", "cannot_lose") for change in suggested(flag_of(results, kind)["suggestion"])]
    after = small_sweep(tmp_path, content=results.content, changes=changes, runs=400)
    assert results.runs.head(400).filter(outcome="loop").collect().height > 0
    assert after.overall()["loops"].item() == 0
    assert after.minigames().filter(id="power_re_route")["win_rate"].item() < 1


def test_an_unused_card_is_made_stronger(results):
    assert flag_of(results, "unused")["suggestion"] == "--set cards.dud.effects.0.amount=2"


def test_the_printed_trial_runs_on_the_content_of_the_sweep(results, tmp_path):
    lines = echospire("report", results.folder).out.splitlines()
    trial = next(line for line in lines if "Try: " in line and "relics.echo" in line)
    words = [*shlex.split(trial)[2:], "--class", "anchor", "--faction", "valerii", "--runs", 5, "--out", tmp_path]
    assert echospire(*words, "--json").json["pairs"] == 5


def test_a_card_played_up_to_the_cap_is_a_loop_that_exhaust_ends(tmp_path):
    patch = {
        "cards": {"yoyo": card(do("damage", 1), do("create", card="yoyo"), type="attack")},
        "classes": {"anchor": {"deck": {"yoyo": 1}}},
    }
    flag = small_sweep(tmp_path / "a", patch=patch, runs=10).flags().row(0, named=True)
    assert (flag["kind"], flag["id"]) == ("loop", "yoyo")
    after = small_sweep(tmp_path / "b", patch=patch, changes=suggested(flag["suggestion"]), runs=10)
    assert after.caps().filter(cap="plays").is_empty()


def test_a_refused_card_is_not_charged_for_the_card_that_it_displaces():
    cards = pl.DataFrame({"effect": [-0.02, -0.016, 0.05], "pick_rate": [0.0, 0.2, 1.0], "error": 0.001})
    alike = cards.with_columns(setting=0, item_kind=0, rarity=0)
    per_pick = alike.select(_per_pick(*map(pl.col, ("effect", "error", "pick_rate")))).to_series()
    assert per_pick.to_list() == [None, pytest.approx(0), pytest.approx(0.05)]


def test_findings_say_whose_they_are(tmp_path):
    policy = tmp_path / "picky.yaml"
    policy.write_text("reward: [{do: done}]\nshop: [{do: done}]")
    content = even_pack().changed([{kind: FAULTS[kind] for kind in ("enemies", "encounters")}])
    flags = small_sweep(tmp_path / "out", content=content, policies=["heuristic", str(policy)], runs=500).flags()
    whose = {(row["kind"], row["id"]): (row["holds_for"], row["policies"]) for row in flags.to_dicts()}
    assert whose["overtuned", "ogre"] == ("all policies", ["picky.yaml", "heuristic"])
    assert ("weak play only", ["picky.yaml"]) in [whose[key] for key in whose if key[0] == "unused"]


def test_a_full_deck_is_one_finding_wherever_it_fills(tmp_path):
    hoard = relic(on("combat_start", do("create", 30, rarity="common", into="deck"), do("destroy", to="all_enemies")))
    patch = {"relics": {"hoard": hoard}, "unlocks": {"hoard": {"name": "Hoard", "type": "upgrade", "relic": "hoard"}}}
    results = small_sweep(tmp_path, patch=patch, unlocks=["hoard"], runs=40)
    (flag,) = results.flags().filter(kind="overflow").rows(named=True)
    assert (flag["id"], flag["summary"]) == ("limit:deck", "The limit of 128 cards in a deck is reached.")
