import polars as pl
import pytest
from polars.testing import assert_frame_equal

import echospire_sim as es
from echospire_sim.analysis.play.builds import _builds
from echospire_sim.studies.builds import forcing_policy
from echospire_sim.studies.synergies import command
from kits.interfaces.cli import echospire
from kits.reports import Report
from kits.small_game import FIXED, free_card, small_game


def half(own, other, amount):
    payoff = {"do": "damage", "amount": amount, "to": "all_enemies", "if": f"hero.{other} > 0"}
    return free_card({"do": "status", "status": own}, payoff)


@pytest.fixture(scope="module")
def content():
    cards = {"left": half("lefty", "righty", 30), "right": half("righty", "lefty", 30)}
    cards["shield"] = free_card({"do": "block", "amount": 3})
    statuses = {key: {"name": key} for key in ("lefty", "righty")}
    return small_game().changed([{"cards": cards, "statuses": statuses}])


def test_only_the_pair_that_works_together_is_confirmed(content):
    found = es.synergies(["left", "right", "shield"], content=content, runs=800, policies="regular", **FIXED)
    (pair,) = found.pairs.to_dicts()
    assert (pair["ids"], found.screened, found.tested) == (["left", "right"], 3, 3)
    assert pair["low"] > 0.4 and pair["both"] > max(pair["first"], pair["second"], pair["neither"]) + 0.1


def test_a_pair_that_only_the_screen_likes_is_not_reported(content, monkeypatch):
    screen = command.screened
    monkeypatch.setattr(command, "screened", lambda *given: screen(*given) + 5)
    found = es.synergies("shield", content=content, runs=300, policies="novice", **FIXED)
    assert (found.screened, found.pairs.height) == (5, 0)


def test_the_even_difficulty_is_chosen_and_workers_change_nothing(content):
    levels = {"gentle": 30, "fair": 125, "cruel": 400}
    patch = {"difficulties": {key: {"name": key, "hp_percent": hp} for key, hp in levels.items()}}
    harder = content.changed([patch], {"rules.default_difficulty": "gentle"})
    one, many = (es.synergies(["left", "right"], content=harder, runs=300, workers=n, **FIXED) for n in (1, 3))
    assert (one.policy, one.difficulty, one.pairs.height) == ("expert", "fair", 1)
    assert_frame_equal(one.pairs, many.pairs, check_exact=True)


def test_a_class_with_one_kind_of_deck_is_flagged_by_the_command_and_the_report(tmp_path):
    found = es.builds(content=small_game(), runs=800, **FIXED)
    (build,) = found.builds.to_dicts()
    assert (build["share"], [(flag["kind"], flag["id"]) for flag in found.flags]) == (1, [("one_build", "knight")])
    assert build["cost_low"] < build["cost_to_force"] < build["cost_high"]
    results = es.sweep(out=tmp_path, content=small_game(), runs=800, policies="expert", **FIXED)
    assert results.flags().filter(kind="one_build")["levels"].to_list() == [["expert"]]
    assert [row["name"] for row in Report(results).table("builds")] == [build["name"]]


def test_a_build_is_not_named_after_a_card_that_its_decks_seldom_hold(content):
    # Each is in every so many decks.
    held = [
        {"run_id": run, "won": True, "card_id": card, "copies": 1}
        for card, every in {"shield": 1, "right": 3, "left": 150}.items()
        for run in range(0, 600, every)
    ]
    assert [build["cards"] for build in _builds(content, pl.DataFrame(held))] == [["shield", "right"]]


def test_forcing_takes_its_cards_until_it_has_enough(tmp_path):
    # Left alone, `expert` never takes this card.
    (script := tmp_path / "forced.yaml").write_text(forcing_policy({"flurry": 2}, "expert").text)
    results = es.sweep(out=tmp_path / "out", content=small_game(), runs=50, policies=script, report=False, **FIXED)
    offers = "SELECT list(taken ORDER BY offer) AS taken FROM offers WHERE item_id = 'flurry' AND source = 'reward'"
    runs = results.sql(f"{offers} AND run_id NOT IN (SELECT run_id FROM offers WHERE source = 'shop') GROUP BY run_id")
    assert max(map(len, taken := runs["taken"].to_list())) > 2
    assert all(one == [place < 2 for place in range(len(one))] for one in taken)


def test_the_catalyst_has_builds_with_cards_of_their_own():
    found = echospire("builds", "--class", "catalyst", "--difficulty", "standard", "--runs", 600, "--json").json
    assert len(found["builds"]) > 1 and sum(build["share"] for build in found["builds"]) == pytest.approx(1)
    assert not set(found["builds"][0]["cards"]) & set(found["builds"][1]["cards"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["builds", "--policy", "heuristic"], "needs a learned player"),
        (["builds", "--runs", 10], "a class needs 500 runs"),
        (["synergies", "--difficulty", "easy", "--difficulty", "hard"], "--difficulty: synergies takes only one"),
        (["synergies", "--card", "doubl_tap"], "Did you mean 'double_tap'"),
        (["synergies", "--class", "anchor", "--card", "double_tap"], "belongs to none of the selected pairs"),
        (["seeds", "--band", "60-40"], "is not a band"),
        (["seeds", "--count", 0], "--count: 0 is out of range"),
    ],
)
def test_bad_input_is_named(words, message):
    ran = echospire(*words)
    assert (ran.code, message in ran.err) == (2, True), ran.err
