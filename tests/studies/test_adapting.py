"""Players adapt before they judge. Trainings here are a few runs long, except where they must gain."""

import json
import shutil
from collections import Counter

import numpy as np
import polars as pl
import pytest

import echospire_sim as es
from echospire_policies.learned.records import HIDDEN
from echospire_policies.learned.training_record import TrainingRecord
from echospire_policies.learned.weights import read_weights
from echospire_sim.analysis.doubt.learning_noise import learning_margins
from echospire_sim.analysis.statistics import Z
from echospire_sim.authoring.changed_fields import hash_without_text
from echospire_sim.authoring.new_pack import BLANK_PACK
from echospire_sim.files.locks import sole_writer
from echospire_sim.runner.request import parse_options
from echospire_sim.studies.adapt import lessons, requests, training
from echospire_sim.studies.adapt.training import is_gaining
from kits.brief_adapting import BRIEF, USUAL, USUAL_TRAININGS
from kits.fights import card, do
from kits.interfaces.cli import echospire, in_new_process
from kits.servers.processes import only_in_ci

PAIR = {"classes": "drifter", "factions": "syntacta", "policies": "regular", "progress": False}
WORDS = ("--class", "drifter", "--faction", "syntacta")
TAP = {"cards.double_tap.values.damage": 12}
SET_TAP = ("--set", "cards.double_tap.values.damage=12")
NEW_CARD = {"cards": {"new_card": card(do("block", 9)) | {"rarity": "common", "class": "drifter"}}}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(lessons, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache/adapted"


def sweep(out, **chosen):
    return es.sweep(out=out, **PAIR | {"runs": 20, "report": False} | chosen)


def lessons_for(patch=(), **changes):
    content = es.load_content(patch=patch, changes={path.replace("__", "."): value for path, value in changes.items()})
    return {one.class_id: one.least_runs for one in requests._own_lessons(content, content.pack.classes)}


def test_only_classes_that_can_meet_an_edit_learn_it_and_a_new_design_gets_longer():
    everyone = dict.fromkeys(es.load_content().pack.classes, BRIEF.for_numbers)
    assert lessons_for() == {}
    assert lessons_for(cards__double_tap__cost=2) == {"drifter": BRIEF.for_numbers}
    assert lessons_for(rules__max_density=7).keys() == {"anchor"}
    assert lessons_for(factions__valerii__passive__values__block=5).keys() == {"anchor", "conduit", "machinist"}
    assert lessons_for(enemies__siege_echo__hp=99) == lessons_for(rules__loot__boss__heal_percent=1) == everyone
    assert lessons_for(NEW_CARD) == {"drifter": BRIEF.for_designs}
    assert lessons_for(cards__double_tap__keywords=["retain"]) == {"drifter": BRIEF.for_designs}
    assert lessons_for({"cards": {"double_tap": None}}) == {"drifter": BRIEF.for_numbers}


def test_what_no_run_reads_is_no_edit():
    unread = {"rules__target_policy": "expert", "quests__rift_run__rewards__xp": 1, "cards__double_tap__name": "Other"}
    assert lessons_for(**unread) == lessons_for({"cards": {"unused": card()}}) == {}


def test_it_goes_on_only_while_it_wins_more_in_the_same_settings(monkeypatch):
    monkeypatch.setattr(training, "SCHEDULE", USUAL)

    def round_of(**settings):
        return Counter(
            {
                (key, won): count
                for key, both in settings.items()
                for won, count in zip((True, False), both, strict=True)
            }
        )

    assert is_gaining([round_of(hard=(400, 600)), round_of(hard=(460, 540))])
    assert not is_gaining([round_of(hard=(400, 600)), round_of(hard=(410, 590))])
    assert not is_gaining([round_of(easy=(90, 10), hard=(270, 630)), round_of(easy=(810, 90), hard=(30, 70))])
    assert not is_gaining([round_of(hard=(wins, 1000 - wins)) for wins in (100, 500, 500, 500)])


def test_a_gaining_training_doubles_up_to_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "SCHEDULE", BRIEF._replace(most=80))
    monkeypatch.setattr(training, "is_gaining", lambda rounds: True)
    assert sweep(tmp_path / "out", changes=TAP).adapted["runs"] == 80


def test_adapted_weights_are_cached_stored_and_the_same_for_any_selection(tmp_path, cache, monkeypatch):
    first = sweep(tmp_path / "first", changes=TAP, workers=1)
    assert (first.adapted["runs"], first.adapted["classes"]) == (20, ["drifter"])
    (file,) = cache.iterdir()
    made = file.read_bytes()
    file.write_bytes(made[:-99])
    wider = sweep(tmp_path / "wider", changes=TAP, classes=["drifter", "anchor"], seed=5, workers=3)
    assert file.read_bytes() == made == wider.content.players["drifter"].data
    assert wider.content.players["anchor"].hash == es.load_content().players["anchor"].hash
    monkeypatch.setattr(lessons, "_train", None)
    assert sweep(tmp_path / "again", changes=TAP).digest == first.digest
    row = first.runs.collect().row(3, named=True)
    ran = echospire("run", *WORDS, *SET_TAP, "--policy", "regular", "--seed", row["seed"], "--json").json
    assert ran["decisions"] == row["decisions"]
    shutil.rmtree(cache)
    assert es.replay(es.open_results(first.folder), row["run_id"]).summary()["decisions"] == row["decisions"]
    assert sweep(tmp_path / "stored", content=first.folder).adapted is None


def test_no_adapt_keeps_the_packs_weights_and_other_policies_never_wait(tmp_path, cache):
    words = "sweep", *WORDS, *SET_TAP, "--runs", 2, "--no-report", "--json", "--out"
    assert echospire(*words, tmp_path / "kept", "--no-adapt").json["adapted"] is None
    assert echospire(*words, tmp_path / "bot", "--policy", "heuristic").json["adapted"] is None
    assert not cache.exists()
    refused = echospire(*words, tmp_path / "kept")
    assert (refused.code, "weights of drifter" in refused.err) == (2, True)


@pytest.mark.parametrize(
    "words",
    [
        ("value", "--card", "double_tap", "--runs", 2, *WORDS),
        ("hunt", "--kind", "first_turn_kill", "--budget", 10, "--runs", 2, *WORDS),
        ("fight", "fight.yaml", "--policy", "novice", "--runs", 2),
    ],
    ids=lambda words: words[0],
)
def test_every_command_that_plays_adapts(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fight.yaml").write_text("hero: {class: drifter}\nenemies: [siege_echo]")
    assert echospire(*words, *SET_TAP, "--json").json["adapted"]["runs"] == 20
    assert echospire(*words, *SET_TAP, "--json", "--no-adapt").json["adapted"] is None


def test_the_cache_keeps_the_weights_that_were_used_last(tmp_path, cache, monkeypatch):
    monkeypatch.setattr(lessons, "MOST_KEPT", 2)
    for number, hp in enumerate((40, 41, 40, 42)):
        sweep(tmp_path / str(number), changes={"classes.drifter.hp": hp}, runs=1)
    kept = {read_weights(file.read_bytes(), "").trained_on.content for file in cache.iterdir()}
    assert kept == {hash_without_text(es.load_content(changes={"classes.drifter.hp": hp})) for hp in (40, 42)}


def test_an_edit_of_text_alone_finds_the_weights_that_it_would_have_trained(tmp_path, cache, monkeypatch):
    renamed = TAP | {"cards.double_tap.name": "Triple Tap", "cards.double_tap.flavor": "Bang."}
    trained = sweep(tmp_path / "trained", changes=renamed, runs=1).content.players["drifter"].data
    shutil.rmtree(cache)
    sweep(tmp_path / "plain", changes=TAP, runs=1)
    monkeypatch.setattr(lessons, "_train", None)
    assert sweep(tmp_path / "cached", changes=renamed, runs=1).content.players["drifter"].data == trained


@pytest.mark.parametrize("study", [es.sweep, es.compare])
def test_a_bad_folder_is_refused_before_anyone_adapts(tmp_path, monkeypatch, study):
    monkeypatch.setattr(lessons, "_train", None)
    sweep(tmp_path / "other", runs=1)
    (tmp_path / "file").touch()
    for out, why in [("", "already holds other files"), ("file/in", "cannot be used"), ("other", "another sweep")]:
        with pytest.raises(es.InputError, match=why):
            study(out=tmp_path / out, changes=TAP, **PAIR)
    with sole_writer(tmp_path / "other"), pytest.raises(es.InputError, match="is writing here"):
        study(out=tmp_path / "other", changes=TAP, **PAIR)


def test_compare_gives_two_answers_and_trains_both_sides_alike(tmp_path):
    heard = []
    found = es.compare(patch=NEW_CARD, out=tmp_path / "out", runs=110, on_first_day=heard.append, **PAIR)
    fixed = es.compare(patch=NEW_CARD, out=tmp_path / "fixed", runs=110, adapt=False, **PAIR)
    assert (fixed.adapted, fixed.unadapted, found.retrained) == (None, None, [])
    assert heard[0].cells.equals(fixed.cells) and found.unadapted.cells.equals(fixed.cells)
    assert found.adapted["runs"] == 2 * requests.TRAININGS * 40
    assert 0 < found.met < found.differed
    results, shipped = es.open_results(found.folder), es.load_content().players["drifter"]
    files = {results.content_of(side, index).players["drifter"] for side in ("base", "changed") for index in range(110)}
    assert len(files) == 2 * requests.TRAININGS
    assert {read_weights(*file).trained_on.runs for file in files} == {read_weights(*shipped).trained_on.runs + 40}
    for row in results.runs.sort("run_id").collect()[::13].iter_rows(named=True):
        assert es.replay(results, row["run_id"]).summary()["decisions"] == row["decisions"]
    assert es.compare(patch=NEW_CARD, out=tmp_path / "threads", runs=110, workers=3, **PAIR).cells.equals(found.cells)


def test_the_command_shows_the_first_day_and_then_the_verdict(tmp_path, monkeypatch):
    monkeypatch.setattr(requests, "TRAININGS", USUAL_TRAININGS)
    words = "compare", *WORDS, *SET_TAP, "--runs", 20, "--out", tmp_path / "out"
    out, shown = echospire(*words).out, echospire(*words, "--json").json
    assert 0 == out.index("On the day of the patch") < out.index("Overall after adapting") < out.index("first adapted")
    assert (shown["cells"][0]["policy"], shown["unadapted"]["pairs"], shown["adapted"]["runs"]) == ("regular", 20, 400)


@pytest.mark.parametrize(
    "change",
    [{"cards.double_tap.name": "Other"}, {"classes.anchor.hp": 9}, {"quests.first_anchor.realms.0.hp_percent": 9}],
)
def test_an_edit_that_the_selection_cannot_meet_flips_nothing_though_the_pack_needs_adapting(tmp_path, change):
    found = es.compare(change, content=es.load_content(changes=TAP), out=tmp_path / "out", runs=30, **PAIR)
    assert (found.differed, found.flipped, found.unadapted, found.adapted["runs"]) == (0, 0, None, 20)


def test_a_card_that_adapted_players_never_meet_is_untested(tmp_path):
    found = es.compare(
        patch=[NEW_CARD, {"cards": {"new_card": {"from_realm": 9}}}], out=tmp_path / "out", runs=20, **PAIR
    )
    assert (found.verdict, found.met, found.differed > 0) == ("untested", 0, True)


def test_an_edit_out_of_reach_stays_unmet_beside_one_that_players_adapt_to(tmp_path):
    changes = TAP | {"rules.max_density": 7, "factions.valerii.passive.values.block": 5}
    found = es.compare(out=tmp_path / "out", changes=changes, runs=60, **PAIR)
    met = {edit.path: edit.met for edit in found.edits}
    assert met.pop("cards.double_tap.values.damage") > 0 and set(met.values()) == {0}


def test_deleting_what_the_selection_cannot_meet_trains_nobody(tmp_path):
    found = es.compare(out=tmp_path / "out", patch={"cards": {"shield_ram": None}}, runs=20, **PAIR)
    assert (found.adapted, found.verdict) == (None, "untested")


def test_too_many_variants_to_adapt_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(requests, "MOST_TRAINED_TOGETHER", 19)
    file = tmp_path / "grid.yaml"
    file.write_text(json.dumps({"grid": {"enemies.siege_echo.hp": [*range(50, 54)]}}))
    with pytest.raises(es.InputError, match=r"limit is 19 in all.*--no-adapt"):
        es.sweep(file, out=tmp_path / "out", factions="unaligned", policies="regular")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("noise", [0, 0.015, 0.05])
def test_the_interval_covers_the_truth_whatever_the_noise_of_learning(noise):
    dice, repeats, runs = np.random.default_rng(1), 400, 1200
    trainings = np.arange(runs) % USUAL_TRAININGS
    shifts = dice.normal(0, noise, (repeats, USUAL_TRAININGS))[:, trainings]
    d = dice.binomial(1, (0.2 + shifts).clip(0)) - dice.binomial(1, 0.2, shifts.shape)
    columns = {
        "repeat": np.arange(repeats).repeat(runs),
        "seed": np.arange(d.size),
        "training": np.tile(trainings, repeats),
    }
    frame = pl.DataFrame(columns | {"d": d.ravel(), "n": 1.0, "class": "one"})
    alone, learning = Z * d.std(axis=1) / runs**0.5, learning_margins(frame, ["repeat"])["learning"].to_numpy()
    misses = np.abs(d.mean(axis=1))
    assert 0.92 <= (misses <= np.hypot(alone, learning)).mean() <= 0.99
    assert ((misses <= alone).mean() < 0.85) == (noise == 0.05)


def test_a_record_tells_a_number_from_a_design():
    record = TrainingRecord.of(es.load_content(), 0)
    edits = record.edits(es.load_content(patch=NEW_CARD, changes=TAP | {"rules.hand_limit": 9}))
    assert {str(edit): edits[edit] for edit in edits} == {
        "cards.double_tap": False,
        "cards.new_card": True,
        "rules.hand_limit": False,
    }


@only_in_ci
def test_players_who_adapt_to_a_large_edit_win_far_more(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "SCHEDULE", USUAL._replace(most=4000))
    changes = {"rules.echo_lock_multiplier": 1, "cards.hazard_guard.values.block": 9}
    fixed, adapted = (
        sweep(tmp_path / str(adapt), changes=changes, runs=1500, adapt=adapt).overall().row(0, named=True)
        for adapt in (False, True)
    )
    assert adapted["low"] > fixed["high"]


@only_in_ci
def test_ray_adapts_as_threads_do(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "SCHEDULE", USUAL)
    words = "sweep", *WORDS, "--set", "classes.drifter.hp=40", "--policy", "regular", "--runs", 20, "--json", "--out"
    on_ray = in_new_process(*words, tmp_path / "ray", "--backend", "ray", "--workers", 1).json
    assert on_ray["digest"] == echospire(*words, tmp_path / "threads").json["digest"]
    assert on_ray["adapted"]["runs"] >= USUAL.for_numbers


def test_train_has_no_such_keyword(tmp_path):
    with pytest.raises(es.InputError, match="always trains"):
        es.train(content=shutil.copytree(BLANK_PACK, tmp_path / "p"), adapt=False)


def test_a_short_training_keeps_weights_between_its_start_and_its_last_noisy_round(monkeypatch):
    monkeypatch.setattr(training, "SCHEDULE", BRIEF._replace(start_counts_for=3 * BRIEF.for_numbers))
    (lesson,) = requests._own_lessons(es.load_content(changes=TAP), ["drifter"])
    adapting = training.Adapting(lesson)
    start = adapting.state.tables[..., :HIDDEN].copy()
    with parse_options({"content": lesson.content}).open_workers() as backend:
        while adapting.runs < adapting.planned:
            lessons._play_round(backend, [adapting])
    kept, last = (np.abs(tables[..., :HIDDEN] - start).sum() for tables in (adapting.state.mean, adapting.state.tables))
    assert 0.2 * last < kept < 0.6 * last
