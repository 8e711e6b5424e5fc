import shlex
from collections import Counter
from pathlib import Path
from threading import Event

import pytest

import echospire_sim as es
from echospire_sim.game.setup import RunSpec
from echospire_sim.studies.hunt import rounds
from echospire_sim.studies.hunt.grouping import FoundCombo, merge
from echospire_sim.studies.hunt.kinds import KILL, LOOP
from echospire_sim.studies.hunt.search_space import Piece, SearchSpace
from echospire_sim.studies.hunt.searcher import Combo, Searcher
from kits.fights import PACK, attack, card, do, enemy, frozen_pack, on, relic
from kits.interfaces.cli import echospire
from kits.planted import PAIR

OFFERED = {"rarity": "uncommon"}
TOKENS = {"statuses": {"tick": {"name": "Tick"}, "tock": {"name": "Tock"}}}


def gain(status):
    return do("status", status=status, to="self")


def spend(status):
    return do("remove_status", status=status)


def ping(**fields):
    return card(gain("tick"), do("draw"), cost=1, **OFFERED | fields)


def pong(*effects, **fields):
    return card(*effects, do("draw"), spend("tick"), requires="hero.tick > 0", **OFFERED | fields)


def two_cards(ping_has=None, **pong_has):
    return TOKENS | {"cards": {"ping": ping(**ping_has or {}), "pong": pong(do("energy", 1), **pong_has)}}


def hunted(tmp_path, patch, kinds="loop", **chosen):
    defaults = {"content": PACK, "budget": 20_000, "runs": 50, "workers": 1, "adapt": False, **PAIR}
    return es.hunt(kinds=kinds, patch=patch, out=tmp_path / "found", **defaults | chosen).findings


def named(findings, *pieces):
    (found,) = [one for one in findings if one["pieces"] == list(pieces)]
    return found


def played(found):
    """What `fight` prints for the finding's own command."""
    return echospire(*shlex.split(found["command"])[1:], "--json").json


def caps(state):
    return [event for event in state["events"] if event["kind"] == "cap"]


def test_two_cards_that_loop_are_the_one_finding_and_its_scenario_reaches_the_cap(tmp_path):
    (found,) = hunted(tmp_path, two_cards())
    assert (found["kind"], found["form"], found["pieces"]) == ("loop", "endless", ["ping", "pong"])
    assert found["needs_thin_deck"] and not found["relies_on"] and not found["by_design"]
    state = played(found)
    plays = [event for event in state["events"] if event["kind"] == "play" and event["turn"] == state["turn"]]
    assert len(plays) == 50 and len(caps(state)) == 1 and len(state["deck"]) >= 5


def test_three_pieces_of_one_pair_that_no_policy_would_play_are_found_for_that_pair_alone(tmp_path):
    own = {"class": "anchor", "faction": "valerii"}
    hurts = [do("status", 9, status="strength", to="all_enemies"), gain("tock")]
    refund = relic(on("card_played", do("energy", 2), spend("tock"), if_="hero.tock > 0"))
    patch = TOKENS | {"cards": {"ping": ping(), "pong": pong(*hurts, cost=1, **own)}}
    (found,) = hunted(tmp_path, patch | {"relics": {"refund": refund | OFFERED}}, factions=["valerii", "unaligned"])
    assert (found["pieces"], found["pairs"]) == (["ping", "pong", "refund"], ["anchor/valerii"])
    assert (found["real_runs"][0]["runs"], found["real_runs"][0]["happened"]) == (50, 0)


def test_an_upgrade_a_splice_and_a_passive_are_named_where_they_are_needed(tmp_path):
    fetch = do("recall", "back", from_="exhaust", only="card.type == attack and card.cost == 1")
    hook = card(fetch, type="attack", cost=1, values={"back": 0}, upgrade={"back": 1}, **OFFERED)
    findings = hunted(tmp_path, {"cards": {"hook": hook}}, factions="salvari", budget=120_000)
    found = named(findings, "hook+/exhaust", "hook+/exhaust")
    assert [(one["id"], one["design"]) for one in found["relies_on"]] == [("salvari", "wholly")]
    assert caps(played(found))


def test_a_loop_of_triggers_with_an_enemy_names_the_encounter(tmp_path):
    prickle = on("attacked", do("heal", 99), do("damage", 1, to="target", attack=True))
    patch = {
        "relics": {"burr": relic(prickle) | OFFERED},
        "enemies": {"urchin": enemy(do("damage", 1), hp=20, triggers=[prickle])},
        "encounters": {"urchins": {"name": "Urchins", "tier": "skirmish", "enemies": ["urchin"]}},
    }
    (found,) = hunted(tmp_path, patch)
    assert found["pieces"] == ["burr", "urchins"] and found["example"]["cap"] == "effects"
    assert played(found)["outcome"] == "loop"


def test_a_chain_that_runs_out_after_the_cap_is_not_called_endless(tmp_path):
    (found,) = hunted(tmp_path, two_cards({"requires": "this_turn.cards < 60"}))
    assert (found["form"], found["pieces"]) == ("long_turn", ["ping", "pong"])


ECHO = card(do("draw"), **OFFERED)


@pytest.mark.parametrize(
    ("changed", "pieces"),
    [
        ({}, [["echo", "echo"]]),
        ({"keywords": ["unique"]}, []),
        ({"rarity": "special"}, []),
        ({"class": "drifter"}, []),
        ({"from_realm": 4}, []),
    ],
)
def test_only_what_a_run_could_hold_is_tried(tmp_path, changed, pieces):
    patch = {"cards": {"echo": ECHO | changed, "optimised_draw": {"keywords": ["unique", "exhaust"]}}}
    assert [found["pieces"] for found in hunted(tmp_path, patch, budget=8000)] == pieces


def test_the_pool_has_gifts_and_starters_but_no_tokens_or_other_pairs_cards():
    valerii, salvari = (SearchSpace(frozen_pack(), RunSpec("anchor", faction)) for faction in ("valerii", "salvari"))
    held = {piece.id: part.most for piece, part in valerii.stock.items()}
    assert (held["optimised_draw"], held["rift_strike"], held["ferrum_shard"]) == (1, 4, 1)
    assert not held.keys() & {"spare_part", "loose_part", "hungry_light", "live_wire", "gilded_catalyst"}
    assert Piece("card", "spare_part") in salvari.stock
    assert valerii.parts((Piece("card", "hazard_guard", splice="damage"),)) is None
    assert valerii.parts((Piece("card", "hazard_guard", splice="retain"),))


def test_no_deck_is_thinner_than_the_rules_allow(tmp_path):
    patch = two_cards({"requires": "hero.deck < 5"})
    assert not hunted(tmp_path, patch)
    assert named(hunted(tmp_path, patch | {"rules": {"min_deck": 4}}), "ping", "pong")


def test_stalls_are_a_fight_that_nobody_can_win_and_a_hero_whom_no_boss_can_kill(tmp_path):
    patch = {
        "enemies": {"sponge": enemy(do("heal", 999), hp=5000)},
        "encounters": {"sponge": {"name": "Sponge", "tier": "elite", "enemies": ["sponge"]}},
        "relics": {"halo": relic(on("turn_start", do("heal", 99), do("block", 999))) | OFFERED},
    }
    findings = hunted(tmp_path, patch, "stall", budget=3000, runs=200)
    assert [(one["form"], one["pieces"]) for one in findings if "halo" not in one["pieces"]] == [
        ("stalemate", ["sponge"])
    ]
    stalemate, fortress = named(findings, "sponge"), named(findings, "halo")
    assert fortress["form"] == "fortress"
    assert played(stalemate)["outcome"] == played(fortress)["outcome"] == "stall"
    assert 0 < stalemate["real_runs"][0]["happened"] <= stalemate["real_runs"][0]["assembled"] < 200


def test_a_first_turn_kill_is_of_the_boss_as_the_run_first_meets_it(tmp_path):
    hp = min(frozen_pack().pack.enemies[key].hp for key in ("siege_echo", "null_arbiter", "crucible_incarnate"))
    patch = {"cards": {"nuke": attack(hp, cost=3, keywords=["unique"], **OFFERED)}}
    found = named(hunted(tmp_path, patch, "first_turn_kill", budget=3000), "nuke")
    state = played(found)
    assert (state["outcome"], state["turn"]) == ("win", 1) and "corroded_engine_heart" not in found["bosses"]
    tougher = {"difficulties.standard.hp_percent": 400}
    assert not hunted(tmp_path / "again", patch, "first_turn_kill", budget=3000, changes=tougher)
    assert not hunted(tmp_path / "again", patch, "first_turn_kill", budget=3000, changes={"cards.nuke.from_realm": 2})


def test_a_combo_keeps_the_order_that_its_cards_were_dealt_in():
    space = SearchSpace(frozen_pack(), RunSpec("anchor", "valerii"))
    searcher = Searcher(space, KILL, 1, Event())
    pieces = (Piece("card", "bulkhead"), Piece("card", "hull_breaker"))
    combo = Combo(pieces, ((1, 4), (0, 5)), searcher.latest().style, "siege_echo")
    assert searcher.load(combo) and searcher.latest() == combo
    searcher.fight()
    assert searcher.hunt.game.setup.deck[:2] == [space.stock[piece].row for piece in reversed(pieces)]


def test_real_runs_are_those_of_a_sweep_and_findings_are_ranked_by_them(tmp_path):
    spin = on("block_gained", do("lose_block"), do("block", 1))
    patch = two_cards(rarity="rare") | {"relics": {"spin": relic(spin) | OFFERED}}
    first, second = hunted(tmp_path, patch, runs=300)
    assert (first["pieces"], second["pieces"]) == (["spin"], ["ping", "pong"])
    results = es.sweep(out=tmp_path / "sweep", content=PACK, patch=patch, runs=300, report=False, workers=1, **PAIR)
    loops = results.sql("SELECT count(*) FROM runs WHERE outcome = 'loop'").item()
    taken = results.sql("SELECT count(DISTINCT run_id) FROM offers WHERE item_id = 'spin' AND taken").item()
    (real,) = [row for row in first["real_runs"] if row["policy"] == "heuristic"]
    assert 0 < loops == real["happened"] <= real["assembled"] <= taken
    assert real["low"] < real["rate"] == real["assembled"] / 300 < real["high"]


def test_locked_numbers_mark_a_piece_as_the_designs_own(tmp_path):
    patch = two_cards({"locked": ["cost"]}, locked=["cost"])
    details = hunted(tmp_path, patch)[0]["details"]
    assert [(one["design"], one["free_numbers"]) for one in details] == [
        ("wholly", []),
        ("partly", ["cards.pong.effects.0.amount"]),
    ]


def test_any_number_of_workers_finds_and_writes_the_same(tmp_path, monkeypatch):
    def run(workers):
        (folder := tmp_path / str(workers)).mkdir()
        monkeypatch.chdir(folder)
        findings = hunted(Path(), two_cards(), None, budget=8000, workers=workers, factions=["valerii", "aethari"])
        return findings, [Path(found["scenario"]).read_text() for found in findings]

    alone = run(1)
    assert named(alone[0], "ping", "pong")["pairs"] == ["anchor/aethari", "anchor/valerii"]
    assert run(3) == alone


def test_a_scenario_carries_content_that_has_no_folder(tmp_path):
    (found,) = hunted(tmp_path, (), content=frozen_pack().changed([two_cards()]))
    assert "--content" not in found["command"] and caps(played(found))


def test_sets_are_merged_by_the_piece_that_they_share():
    def seen(words, form=KILL, faction="valerii"):
        pieces = tuple(Piece("card", word.rstrip("+"), word.endswith("+")) for word in words.split())
        return FoundCombo(RunSpec("anchor", faction), form, Combo(pieces, (), b"", ""))

    kills = ["a hub", "b hub", "c hub", "a hub z", "a+ hub", "p q+", "p+ q", "x y", "x y z"]
    loops = [seen("x y", LOOP), seen("x w", LOOP), seen("x v", LOOP)]
    groups = merge([*map(seen, kills), *loops, seen("x y z", faction="salvari")])
    assert Counter((one.form, len(one.variants), *(key for _, key in one.common)) for one in groups) == Counter(
        [(KILL, 3, "hub"), (KILL, 2, "p", "q"), (KILL, 1, *"xyz"), (LOOP, 1, *"xy"), (LOOP, 1, *"wx"), (LOOP, 1, *"vx")]
    )


HUNT = ("hunt", "--content", PACK, "--class", "anchor", "--faction", "valerii", "--workers", 1, "--no-adapt")


def test_with_nothing_found_the_command_says_what_it_searched_and_leaves_no_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = echospire(*HUNT, "--budget", 5000)
    assert ran.code == 0 and "Findings: none" in ran.out and "4,000 for loop" in ran.out
    document = echospire(*HUNT, "--budget", 5000, "--kind", "stall", "--json").json
    assert (document["findings"], document["searched"]["fights"], document["out"]) == ([], 5000, None)
    assert not list(tmp_path.iterdir())


def test_the_command_prints_a_finding_with_the_way_to_see_it(tmp_path):
    free = ("--set", "cards.field_kit.cost=0", "--set", "cards.field_kit.rarity=common", "--kind", "loop")
    ran = echospire(*HUNT, *free, "--budget", 8000, "--runs", 20, "--out", tmp_path)
    assert "loop: field_kit, field_kit\n" in ran.out and "of 20 hold a set" in ran.out
    assert caps(played({"command": ran.out.partition("See it: ")[2].splitlines()[0]}))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--kind", "lop"], "Did you mean 'loop'"),
        (["--budget", 0], "--budget"),
        (["--budget", 10**12], "--budget"),
        (["--runs", 0], "--runs"),
        (["--out", "."], "already holds files"),
        (["--out", "mine.txt"], "cannot be used as a folder"),
    ],
)
def test_bad_input_is_refused_and_loses_nothing(tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    Path("mine.txt").write_text("mine")
    ran = echospire(*HUNT, *words)
    assert ran.code == 2 and message in ran.err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_the_experts_drafts_are_searched_and_its_runs_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(rounds, "_ONE_DRAFTED_IN", 1)
    returns = do("move", cards="it", into="hand") | {"from": "discard"}
    bait = {"cards": {"spark": card(do("damage", 30), returns, type="attack", **OFFERED)}}
    found = named(hunted(tmp_path, bait, budget=5000), "spark")
    assert {row["policy"]: row["assembled"] > 0 for row in found["real_runs"]}["expert"]
    monkeypatch.setattr(rounds, "expert_drafts", lambda *given: [set()] * given[-2])
    assert hunted(tmp_path / "without", bait, budget=5000) == []
