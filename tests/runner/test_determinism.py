import polars as pl
import pyarrow.parquet as pq
import pytest

import echospire_sim as es
from echospire_policies.registry import POLICIES
from echospire_sim.core import state
from echospire_sim.core.runtime.records import allocate
from echospire_sim.devtools.bench.compiling import compile_everything
from echospire_sim.game.setup import RunSpec
from echospire_sim.runner import plan, player
from echospire_sim.runner.batches import Batch, keep_run
from echospire_sim.studies.run import play_run
from echospire_sim.telemetry.tables import COLUMNS
from kits.fights import PACK, frozen_pack
from kits.interfaces.cli import echospire, in_new_process
from kits.servers.processes import only_in_ci

# More than the smallest shard, so that several workers cut a cell.
RUNS = 110
SELECTION = ("--no-report", "--content", PACK, "--class", "conduit", "--policy", "random", "--policy", "heuristic")
FACTIONS = ("--faction", "aethari", "--faction", "valerii")
SELECTION += ("--runs", RUNS, *FACTIONS)


def sweep(folder, **options):
    chosen = {"classes": ["conduit"], "policies": ["random", "heuristic"], "runs": RUNS, "content": frozen_pack()}
    return es.sweep(out=folder, report=False, **chosen | {"factions": FACTIONS[1::2]} | options)


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    return sweep(tmp_path_factory.mktemp("reference"), workers=1)


@pytest.mark.parametrize("workers", [2, 5])
def test_more_threads_give_the_same_rows(reference, tmp_path, workers):
    results = sweep(tmp_path, workers=workers)
    assert results.digest == reference.digest
    for table in COLUMNS:
        query = f"FROM {table} ORDER BY ALL"
        assert results.sql(query).equals(reference.sql(query))


@only_in_ci
@pytest.mark.parametrize("workers", [1, 5])
def test_ray_gives_the_digest_of_threads(reference, tmp_path, workers):
    """test_own.py plays on two workers."""
    on_ray = ("--backend", "ray", "--workers", workers)
    ran = in_new_process("sweep", *SELECTION, "--out", tmp_path, *on_ray, "--json", PYTHONHASHSEED="2")
    assert ran.json["digest"] == reference.digest


def test_shard_size_changes_no_digest(reference, tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "SHARD_RUNS", 37)
    results = sweep(tmp_path, workers=1)
    assert len(results.manifest.shards) > len(reference.manifest.shards)
    assert results.digest == reference.digest


def test_a_fresh_process_agrees_and_compiles_nothing_for_a_content_edit(tmp_path):
    """The test of Ray has another hash seed."""
    compile_everything()
    edit = "cards.rift_strike.effects=[{do: damage, amount: 2 * turn, times: 2}]"
    ran = in_new_process("sweep", *SELECTION, "--set", edit, "--out", tmp_path / "fresh", "--json", PYTHONHASHSEED="1")
    assert (ran.json["digest"], ran.err) == (sweep(tmp_path / "here", changes=edit).digest, "")


def test_uncompiled_sweep_has_the_compiled_digest(tmp_path):
    policies = [
        word for policy in ("random", "greedy_damage", "greedy_survival", "heuristic") for word in ("--policy", policy)
    ]
    words = ("sweep", "--content", PACK, "--faction", "syntacta", *policies, "--runs", 1, "--no-report", "--json")
    plain = in_new_process(*words, "--out", tmp_path / "plain", NUMBA_DISABLE_JIT="1")
    assert plain.json["digest"] == echospire(*words, "--out", tmp_path / "compiled").json["digest"]


@only_in_ci
def test_the_build_without_bounds_checks_has_the_same_digest(tmp_path):
    """It is the one that users run, and its kernels call one another in another way."""
    policies = [
        word for policy in (name.replace("search", "search:20") for name in POLICIES) for word in ("--policy", policy)
    ]
    words = ("sweep", "--content", PACK, "--faction", "unaligned", *policies, "--runs", 5, "--no-report", "--json")
    words += ("--no-adapt",)
    checked = in_new_process(*words, "--out", tmp_path / "checked").json["digest"]
    for name, more in {"quiet": (), "logged": ("--events",)}.items():
        assert in_new_process(*words, *more, "--out", tmp_path / name, NUMBA_BOUNDSCHECK="0").json["digest"] == checked


def test_a_shard_of_several_batches_has_the_rows_of_one(reference, tmp_path, monkeypatch):
    monkeypatch.setattr(player, "_FIRST_CALL_RUNS", 17)
    monkeypatch.setattr(player, "has_room", lambda batch: batch.played == 0)
    results = sweep(tmp_path, workers=1)
    assert pq.read_metadata(tmp_path / results.manifest.shards[0].path("runs")).num_row_groups > 1
    assert results.digest == reference.digest
    for table in COLUMNS:
        assert results.sql(f"FROM {table} ORDER BY ALL").equals(reference.sql(f"FROM {table} ORDER BY ALL"))


def test_a_run_is_the_same_alone_and_in_reverse_order_as_in_a_batch(reference):
    rows = reference.sql("FROM runs WHERE run_id % 7 = 0 ORDER BY run_id DESC")
    assert rows.height > 50
    for row in rows.iter_rows(named=True):
        game = play_run(frozen_pack(), RunSpec(row["class_id"], row["faction_id"]), row["policy_id"], row["seed"])
        alone = game.record.ledger.run
        assert (game.outcome, alone.decisions, alone.total_turns, alone.gold_earned) == (
            row["outcome"], row["decisions"], row["total_turns"], row["gold_earned"],
        )  # fmt: skip


def test_policies_share_seeds_and_pairs_do_not(reference):
    seeds = reference.sql("SELECT seed, count(*) n, count(DISTINCT faction_id) pairs FROM runs GROUP BY seed")
    assert set(seeds["n"]) == {2}
    assert set(seeds["pairs"]) == {1}


def test_a_run_keeps_its_id_and_seed_in_another_selection(reference, tmp_path):
    smaller = sweep(tmp_path, factions=["valerii"], policies=["random"], runs=20).runs.collect()
    assert smaller.height == smaller.join(reference.runs.collect(), on=["run_id", "seed", "decisions"]).height == 20


def test_digest_follows_results_and_not_the_numbering_of_ids(reference, tmp_path):
    unused = {"aaa_first": {"name": "A", "type": "skill", "rarity": "special", "cost": 0, "effects": []}}
    assert sweep(tmp_path / "a", patch={"cards": unused}).digest == reference.digest
    assert sweep(tmp_path / "b", changes={"cards.rift_strike.values.damage": 7}).digest != reference.digest
    assert sweep(tmp_path / "c", seed=1).digest != reference.digest


@pytest.mark.parametrize("table", COLUMNS)
def test_every_column_counts_in_the_digest(table):
    def digest(name=None):
        game, batch = state.Game(), allocate(Batch)
        ledger = game.ledger
        ledger.combat_count, ledger.card_count, ledger.offer_count, batch.symbol_hashes[1] = 1, 2, 1, 99
        row = {"runs": ledger.run, "combats": ledger.combats[0], "cards": ledger.cards[1], "offers": ledger.offers[0]}
        if name:
            holder, field = {"run_id": (batch, "first"), "seed": (game.run, "seed")}.get(name, (row[table], name))
            setattr(holder, field, 1)
        keep_run(game, batch)
        return batch.digest

    names = [None, "run_id", *COLUMNS[table].split()]
    assert len({digest(name) for name in names}) == len(names)


def test_run_ids_are_unique(reference):
    assert reference.runs.select(pl.col("run_id").n_unique()).collect().item() == RUNS * 2 * 2
