"""Findings over several levels of skill. The rules are tried on made-up figures, and then on real sweeps."""

import json
from types import SimpleNamespace

import polars as pl
import pytest

import echospire_sim as es
from echospire_sim.analysis.findings import ladder
from echospire_sim.analysis.findings.finding import Finding
from echospire_sim.analysis.findings.ladder import Ladder
from echospire_sim.ruleset.schema.rules import LEVELS
from kits.fights import PACK, attack, card, do, frozen_pack
from kits.interfaces.cli import echospire

WORDS = ("--class", "drifter", "--faction", "syntacta", "--runs", 3)
USUAL = {"log_odds": 0.0, "log_odds_error": 0.01, "offers": 1000, "picks": 600, "plays": 900}
RANKED = [{"setting": number, "policy": level, "runs": 1000} for number, level in enumerate(LEVELS)]
WEAK, BLURRED, NEVER = {"log_odds": -0.4}, {"log_odds_error": 0.5}, {"picks": 0, "plays": 0}


@pytest.fixture
def ladder_of(monkeypatch):
    no_use = {"class": pl.String, "setting": pl.Int64, "innate": pl.Boolean, "ultimate": pl.Boolean}
    monkeypatch.setattr(ladder, "ability_use", lambda data: pl.DataFrame(schema=no_use))
    numbers = dict.fromkeys(["setting", "high", "peer_lethality", "stalls", "arrivals"], pl.Float64)

    def made(figures):
        items = pl.DataFrame([USUAL | one | {"item_id": "x", "setting": at} for at, one in enumerate(figures)])
        items = items.with_columns(taken="picks", pick_rate=pl.col("picks") / pl.col("offers"))
        return Ladder(SimpleNamespace(), items, pl.DataFrame(schema=numbers | {"encounter_id": pl.String}))

    return made


def seen(kind, *settings):
    blank = {"kind": kind, "id": "x", "summary": "", "evidence": "", "run_id": None, "changes": {}}
    return {at: Finding(setting=at, log_odds=None if kind == "unused" else 0.4, **blank) for at in settings}


@pytest.mark.parametrize(
    ("kind", "flagged", "figures", "levels"),
    [
        ("overpowered", [2], [{}, {}, {}], ["expert"]),
        ("overpowered", [0, 1], [{}, {}, {}], ["novice", "regular"]),
        ("underpowered", [0, 1], [WEAK, WEAK, {}], None),
        ("underpowered", [0, 1], [WEAK, WEAK, {"log_odds_error": 0.12}], None),
        ("underpowered", [0], [WEAK, WEAK, BLURRED], [*LEVELS]),
        ("underpowered", [0, 1], [WEAK, WEAK, {"picks": 20}], [*LEVELS]),
        ("unused", [2], [{"picks": 300}, {"picks": 100}, NEVER], [*LEVELS]),
        ("unused", [2], [{"picks": 700}, {"picks": 100}, NEVER], None),
        ("unused", [0], [NEVER, NEVER, {"picks": 1}], None),
        ("unused", [0], [NEVER, {"picks": 1}, NEVER], None),
    ],
)
def test_too_strong_holds_at_any_level_and_too_weak_only_at_all(ladder_of, kind, flagged, figures, levels):
    assert ladder_of(figures).levels(seen(kind, *flagged), RANKED) == levels


@pytest.mark.parametrize(
    ("flagged", "figures", "expected"),
    [
        ([0, 1, 2], [{}, {}, {}], "all policies"),
        ([0, 2], [{}, BLURRED, {}], "all policies that can tell"),
        ([2], [{}, {}, {}], "strong play only"),
        ([0], [{}, {}, BLURRED], "weak play only"),
        ([1], [{}, {}, {}], "some policies"),
        ([1], [BLURRED, {}, BLURRED], None),
    ],
)
def test_a_policy_counts_against_a_finding_only_if_it_rules_out_half_of_it(ladder_of, flagged, figures, expected):
    assert ladder_of(figures).holds_for(seen("overpowered", *flagged), RANKED) == expected


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """One realm, hard enough that `expert` loses too. One starting deck has cards that block by themselves."""
    offered = {"rarity": "common", "class": "drifter"}
    cards = {"nuke": attack(60, cost=1, **offered), "dud": card(do("block", 1), cost=2, **offered)}
    changes = {"quests.rift_run.realms": [{"map": "rift", "hp_percent": 215, "damage_percent": 215}]}
    held = {"when": "turn_end", "in": "hand", "effects": [do("block", 6)]}
    returns = do("move", cards="it", into="hand") | {"from": "discard"}
    cards["ward"] = card(do("lose_hp", 1), returns, cost=0, rarity="special", keywords=["retain"], triggers=[held])
    changes["factions.syntacta.deck.ward"] = 3
    chosen = {"classes": "drifter", "factions": ["syntacta", "unaligned"], "runs": 1200, "adapt": False}
    out = tmp_path_factory.mktemp("levels") / "out"
    return es.sweep(out=out, patch=[{"cards": cards}], changes=changes, report=False, **chosen)


def test_findings_name_their_levels(results):
    levels = {(kind, key): found for kind, key, found in results.flags().select("kind", "id", "levels").iter_rows()}
    assert levels["overpowered", "nuke"] == levels["unused", "dud"] == [*LEVELS]
    assert results.cards().filter(id="dud", policy="novice")["pick_rate"].item() > 0
    assert {tuple(found) for (kind, _), found in levels.items() if kind == "win_rate"} == {("regular",)}


def test_a_pair_that_forgives_mistakes_is_a_skill_gap(results):
    gaps = {row["id"]: row for row in results.flags().filter(kind="skill_gap").iter_rows(named=True)}
    gap = gaps["drifter/syntacta"]
    assert (gap["levels"], "better for novice than for expert" in gap["summary"]) == (["novice", "expert"], True)
    assert 0 > gap["high"] > gap["estimate"] == pytest.approx(-gaps["drifter/unaligned"]["estimate"])
    assert es.replay(results, gap["run_id"]).outcome != "win"


def test_log_odds_put_a_level_that_mostly_wins_on_the_same_scale(results):
    nuke = {row["policy"]: row for row in results.cards().filter(id="nuke").iter_rows(named=True)}
    rates = dict(results.overall().select("policy", "win_rate").iter_rows())
    for level in LEVELS:
        roughly = nuke[level]["dominance"] / (rates[level] * (1 - rates[level]))
        assert nuke[level]["log_odds"] == pytest.approx(roughly, rel=0.35)


def test_the_report_opens_on_the_three_levels_side_by_side(results):
    results.write_report()
    page = (results.folder / "report.html").read_text("utf-8")
    opening = page[page.index('data-html="levels"') : page.index('data-html="headline"')]
    assert [part.split('"')[0] for part in opening.split('aria-label="Win rates for ')[1:]] == [*LEVELS]
    assert (opening.count("The target is 45-55%"), opening.count("no target here")) == (1, 2)
    assert "Holds for novice, regular, expert" in page


def test_the_default_sweep_shows_each_level_as_it_ends(tmp_path):
    heard = []

    def hear(results, policy):
        heard.append((policy, results.overall()["runs"].to_list()))

    es.sweep(out=tmp_path / "a", classes="drifter", factions="syntacta", runs=3, report=False, after_policy=hear)
    assert heard == [("novice", [3, 0, 0]), ("regular", [3, 3, 0]), ("expert", [3, 3, 3])]
    out = echospire("sweep", *WORDS, "--out", tmp_path / "b").out
    assert [line.split()[0] for line in out.splitlines() if " on standard, rift_run" in line] == [*LEVELS]
    assert (out.count("undecided\n"), "Unfinished" in out) == (1, False)


def test_an_older_pack_is_still_judged_by_heuristic(tmp_path):
    assert (frozen_pack().pack.rules.target_policy, es.load_content().pack.rules.target_policy) == (
        "heuristic",
        "regular",
    )
    band = "--set", "rules.alarm_win_rate={low: 1, high: 2}"
    ran = echospire("sweep", "--content", PACK, *WORDS, *band, "--no-adapt", "--alarm", "--json", "--out", tmp_path)
    shown = json.loads(ran.out)
    assert [cell["policy"] for cell in shown["cells"]] == ["heuristic", *LEVELS]
    assert (ran.code, ran.err.count("outside the alarm band"), shown["target"]["setting"]["policy"]) == (
        1,
        1,
        "heuristic",
    )


def test_each_target_has_its_own_band(tmp_path):
    targets = [{"policy": "random", "difficulty": "hard", "band": {"low": 0, "high": 20}}]
    targets.append({"policy": "random", "difficulty": "easy", "band": {"low": 70, "high": 90}})
    chosen = {"classes": "drifter", "factions": "syntacta", "policies": "random", "runs": 60, "report": False}
    found = es.sweep(
        out=tmp_path, changes={"rules.targets": targets}, difficulties=["easy", "standard", "hard"], **chosen
    )
    assert dict(found.win_rates().select("difficulty", "verdict").iter_rows())["hard"] == "inside"
    (flag,) = found.flags().filter(kind="win_rate").iter_rows(named=True)
    assert (flag["difficulty"], "70-90%" in flag["evidence"], "alarm" in flag["summary"]) == ("easy", True, False)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("rules.target_policy=reguler", "regular"),
        ("rules.targets.1.difficulty=hrad", "Did you mean 'hard'"),
        ("rules.targets.1={policy: regular, difficulty: standard}", "two targets for regular on standard"),
        ("rules.targets.1.band.low=70", "low must be below high"),
    ],
)
def test_a_bad_target_is_refused(change, message):
    with pytest.raises(es.InputError, match=message):
        es.load_content(changes=[change])
