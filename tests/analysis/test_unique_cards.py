"""A run that holds a unique card cannot be offered it, and so says nothing about such an offer."""

import numpy as np
import polars as pl
import pytest

import echospire_sim as es
from echospire_sim.analysis.statistics import Z
from kits.small_game import FOR_HEURISTIC, small_game


def test_a_unique_cards_effect_is_from_the_runs_that_could_be_offered_it(tmp_path):
    content = small_game().changed(changes={"cards.resolve.keywords": ["unique"]})
    results = es.sweep(content=content, runs=1500, out=tmp_path, report=False, **FOR_HEURISTIC)
    offers = results.sql("""
        SELECT run_id, offer, concat_ws('/', depth, node) AS place, outcome = 'win' AS won,
            coalesce(first_held < depth, false) AS held, list(item_id) AS items
        FROM offers JOIN runs USING (run_id)
        LEFT JOIN (SELECT run_id, first_held FROM cards WHERE card_id = 'resolve') USING (run_id)
        WHERE source = 'reward' GROUP BY ALL""")

    def regression(rows, card, *strata):
        design = np.column_stack(
            [rows["items"].list.contains(card), rows.select(pl.concat_str(strata)).to_dummies()]
        ).astype(float)
        solver, won = np.linalg.solve(design.T @ design, design.T), rows["won"].to_numpy()
        by_run = np.bincount(rows["run_id"].rank("dense"), solver[0] * (won - design @ (solver @ won)))
        return solver[0] @ won, np.sqrt((by_run**2).sum())

    (effect, error), found = (
        regression(offers.filter(held=False), "resolve", "place"),
        results.cards().filter(id="resolve"),
    )
    assert found["effect"].item() == pytest.approx(effect)
    assert (found["high"] - found["low"]).item() / (2 * Z) == pytest.approx(error, rel=0.2)
    assert regression(offers, "resolve", "place")[0] < 0.6 * effect
    # Its holders win more, and are dealt the other cards more often, which would flatter those.
    fair, flattered = (regression(offers, "sweep", *strata)[0] for strata in (["place", "held"], ["place"]))
    assert results.cards().filter(id="sweep")["effect"].item() == pytest.approx(fair) and fair < flattered - 0.01
