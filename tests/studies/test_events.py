import pytest

import echospire_sim as es
from echospire_sim.core.vocabulary import EventKind
from echospire_sim.game.events import SHAPES
from kits.planted import small_sweep

CHOSEN = {"classes": ["anchor", "machinist"], "runs": 12}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return small_sweep(tmp_path_factory.mktemp("events"), events=True, **CHOSEN)


def test_events_change_no_result(results, tmp_path):
    plain = small_sweep(tmp_path, **CHOSEN)
    assert (plain.digest, (tmp_path / "events").exists()) == (results.digest, False)


@pytest.mark.parametrize("place", [0, 5, -1])
def test_a_runs_rows_are_its_games_events(results, place):
    run_id = results.runs.collect()["run_id"][place]
    rows = results.sql(f"FROM events WHERE run_id = {run_id} AND kind <> 'factor'").to_dicts()
    for row, event in zip(rows, es.replay(results, run_id).events, strict=True):
        assert (row["kind"], row["turn"], row["body"]) == (event["kind"], event["turn"], event["body"])
        names = SHAPES[EventKind[row["kind"].upper()]].fields.split()
        for name, column in zip(names, ["subject_id", "amount", "detail", "extra"], strict=False):
            if name != "_" and (column == "subject_id" or type(event[name]) is int):
                assert row[column] == event[name]


def test_events_add_up_to_the_combats_table(results):
    counted = results.sql("""
        SELECT run_id, combat, any_value(subject_id) FILTER (kind = 'fight'), max(turn),
            count(*) FILTER (kind = 'play'), any_value(detail) FILTER (kind = 'fight_end')
        FROM events WHERE combat IS NOT NULL GROUP BY ALL ORDER BY ALL""")
    stored = results.sql("SELECT run_id, combat, encounter_id, turns, cards_played, hp_end FROM combats ORDER BY ALL")
    assert counted.rows() == stored.rows()
