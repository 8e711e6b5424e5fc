import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import echospire_sim as es
from echospire_sim.game.setup import RunSpec
from echospire_sim.studies.run import play_run
from kits.fights import card, frozen_pack


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return es.sweep(
        report=False,
        content=frozen_pack(),
        policies=["heuristic", "random"],
        runs=30,
        out=tmp_path_factory.mktemp("all"),
    )


def count(results, query):
    return results.sql(f"SELECT count(*) FROM {query}").item()


def test_any_parquet_reader_sees_ids_as_dictionaries_of_strings(results):
    for table, column in {
        "runs": "class_id",
        "combats": "encounter_id",
        "cards": "card_id",
        "offers": "item_id",
    }.items():
        schema = pq.read_table(results.folder / table).schema
        assert schema.names[0] == "run_id"
        assert schema.field(column).type == pa.dictionary(pa.int32() if table == "runs" else pa.int16(), pa.string())


def test_manifest_and_stored_content_describe_the_sweep(results):
    manifest = json.loads((results.folder / "manifest.json").read_text())
    assert manifest["format"] == 1
    assert manifest["experiment"]["seed"] == "293847561"
    assert set(manifest["policies"]) == {"heuristic", "random"}
    assert manifest["content"] == es.load_content(results.folder / "content.json").hash == frozen_pack().hash


def test_tables_agree_with_one_another(results):
    totals = "(SELECT run_id, sum(turns) turns, sum(cards_played) played FROM combats GROUP BY run_id)"
    plays = "(SELECT run_id, sum(played) plays FROM cards GROUP BY run_id)"
    joined = f"runs JOIN {totals} USING (run_id) JOIN {plays} USING (run_id)"
    assert count(results, f"{joined} WHERE turns = total_turns AND played = plays") == 30 * 23 * 2
    assert results.sql("SELECT sum(decisions) FROM runs").item() == results.manifest.decisions


def test_a_run_ends_where_its_last_fight_says(results):
    deaths = count(results, "runs WHERE outcome = 'death'")
    fatal = (
        "combats c JOIN runs r USING (run_id) WHERE hp_end = 0 AND c.outcome = 'death' AND death_cause = encounter_id"
    )
    assert count(results, fatal) == deaths > 0
    wins = count(results, "runs WHERE outcome = 'win'")
    assert count(results, "runs WHERE death_cause IS NULL AND realms_completed = 3 AND nodes_cleared = 24") == wins > 0


def test_a_reward_offers_three_cards_and_gives_at_most_one(results):
    rewards = results.sql(
        "SELECT count(*) n, sum(taken::INT) taken FROM offers WHERE source = 'reward' GROUP BY run_id, offer"
    )
    assert set(rewards["n"]) == {3}
    assert set(rewards["taken"]) == {0, 1}
    assert set(results.sql("SELECT DISTINCT source FROM offers")["source"]) >= {"drop", "shop", "event", "sanctuary"}


def test_rows_match_the_events_of_the_same_run(results):
    run = results.sql("FROM runs WHERE class_id = 'anchor' AND policy_id = 'heuristic' ORDER BY decisions DESC").row(
        0, named=True
    )
    events = play_run(frozen_pack(), RunSpec("anchor", run["faction_id"]), "heuristic", run["seed"]).events
    strike = results.sql(f"FROM cards WHERE run_id = {run['run_id']} AND card_id = 'rift_strike'").row(0, named=True)
    for column, kind in {"drawn": "draw", "played": "play"}.items():
        assert strike[column] == sum(event["kind"] == kind and event["card"] == "rift_strike" for event in events) > 0
    assert strike["first_held"] == 0
    gold = [event["amount"] for event in events if event["kind"] == "gold"]
    assert (run["gold_earned"], run["gold_spent"]) == (sum(g for g in gold if g > 0), -sum(g for g in gold if g < 0))


def test_a_construct_credits_its_card(results):
    assert results.sql("SELECT sum(damage) FROM cards WHERE card_id = 'sentry_turret'").item() > 0
    assert results.sql("SELECT sum(block) FROM cards WHERE card_id = 'shield_generator'").item() > 0


def test_a_planted_loop_ends_and_is_labelled_with_its_cause(tmp_path):
    echo = card(
        type="power",
        triggers=[{"when": "block_gained", "effects": [{"do": "lose_block"}, {"do": "block", "amount": 1}]}],
    )
    patch = {"cards": {"echo": echo}, "classes": {"anchor": {"deck": {"echo": 3}}}}
    results = es.sweep(
        content=frozen_pack(), patch=patch, classes="anchor", policies="random", runs=20, out=tmp_path, report=False
    )
    loops = results.win_rates()["loops"].sum()
    assert count(results, "combats WHERE outcome = 'loop' AND cap = 'effects' AND cap_cause = 'echo'") == loops > 100
