"""`collect`, from folders of saves. The people here are bots."""

import json

import polars as pl
import pytest

import echospire_sim as es
from echospire_policies.learned.loading import class_file
from kits.interfaces.cli import echospire
from kits.reports import Report
from kits.small_game import FIXED, played, small_game


def write(folder, games):
    folder.mkdir(parents=True, exist_ok=True)
    for game in games:
        (folder / f"{game.seed}-{game.content.hash}.json").write_text(game.save())


@pytest.fixture(scope="module")
def collected(tmp_path_factory):
    """Six players who are `regular`, but that they take every Flurry and never a Brace."""
    folder = tmp_path_factory.mktemp("people")
    script = {"otherwise": "regular", "reward": [{"ids": ["flurry"]}, {"do": "done"}]}
    (policy := folder / "fan.yaml").write_text(json.dumps(script))
    for person in range(6):
        write(folder / "saves" / f"ada{person}@example.org", (played(10 * person + n, policy) for n in range(10)))
    return es.collect(folder / "saves", folder / "out", **FIXED)


def test_people_stand_beside_the_levels_with_the_cards_that_they_value_differently(collected):
    results, report = collected.results, Report(collected.results)
    assert results.sql("SELECT policy_id, count(*) FROM runs GROUP BY 1").rows() == [("human", 60)]
    assert results.people().select("who", "players", "runs").rows() == [
        (who, 6, 60) for who in ("human", "novice", "regular", "expert")
    ]
    cards = {row["id"]: row for row in results.people_cards().to_dicts()}
    assert (cards["brace"]["pick_rate"], cards["flurry"]["pick_rate"]) == (0, 1)
    assert cards["flurry"]["low"] > 0 > cards["brace"]["high"]
    assert report.table("people")[0]["name"] == "People" and len(report.table("people_cards")) == len(cards)


def test_no_name_reaches_the_folder(collected):
    texts = [collected.results.table("people").collect().write_json().encode()]
    texts += [file.read_bytes() for file in collected.out.rglob("*") if file.is_file()]
    assert not any(b"@example.org" in text for text in texts)


def test_a_persons_run_is_replayed_and_reviewed(collected):
    row = collected.results.runs.collect().row(7, named=True)
    game = es.replay(es.open_results(collected.out), row["run_id"])
    assert (game.seed, game.outcome, len(game.codes)) == (row["seed"], row["outcome"], row["decisions"])
    assert es.review(collected.out, row["run_id"], runs=100, **FIXED).level == "regular"


def test_collecting_again_adds_only_what_is_new_and_keeps_versions_apart(tmp_path):
    saves, out, later = tmp_path / "saves", tmp_path / "out", small_game().changed(changes={"enemies.ogre.hp": 99})
    write(saves / "ada", [played(1), played(2)])
    first = es.collect(saves, out, **FIXED).results.runs.collect()
    write(saves / "ada", [played(3), played(3, content=later), es.Game.new("knight", seed=4, content=later)])
    write(saves / "copies", [played(1)])
    (saves / "notes.json").write_text("[]")
    again = echospire("collect", saves, "--out", out, "--no-adapt", "--json").json
    assert [again[name] for name in ("runs", "total", "known", "skipped")] == [2, 4, 3, 2]
    results = es.open_results(out)
    assert results.finished and results.runs.collect().join(first, on=first.columns, nulls_equal=True).height == 2
    assert dict(results.overall().select("variant", "runs").iter_rows()) == {"base": 3, later.hash: 1}
    assert results.table("people").collect()["player"].n_unique() == 1
    assert es.collect(saves, out, **FIXED).results.digest == results.digest


def test_the_same_play_of_two_versions_is_two_runs(tmp_path):
    renamed = small_game().changed(changes={"enemies.ogre.name": "Troll"})
    write(tmp_path / "saves", [played(1), played(1, content=renamed)])
    counts = [es.collect(tmp_path / "saves", tmp_path / "out", report=False, **FIXED) for _ in range(2)]
    assert [(one.runs, one.known) for one in counts] == [(2, 0), (0, 2)]
    alone = counts[1].results.people().filter(who="human")
    assert alone["mistakes"].min() > 0 and alone["mistakes_low"].to_list() == [None, None]


def test_damage_loses_no_other_file_and_an_edited_run_is_skipped(tmp_path):
    game, out = played(2), tmp_path / "out"
    game.codes[-1:] = []
    write(tmp_path / "saves", [played(1), game])
    found = es.collect(tmp_path / "saves", out, report=False, **FIXED)
    assert (found.runs, found.reasons) == (1, {"was played under other rules, or has been edited": 1})
    next((out / "picks").iterdir()).write_bytes(b"")
    write(tmp_path / "later", [played(3)])
    with pytest.raises(es.InputError, match="Restore it from a copy"):
        es.collect(tmp_path / "later", out, report=False, **FIXED)
    assert pl.read_parquet(out / "runs")["seed"].to_list() == [1]


def test_only_saves_are_read_and_one_that_needs_its_pack_is_named(tmp_path):
    trained = small_game().with_players({"knight": class_file(small_game(), "knight")})
    write(tmp_path, [played(1)])
    write(tmp_path / ".trash", [played(2)])
    write(tmp_path / "own", [played(3, content=trained)])
    for _ in range(2):
        ran = echospire("collect", tmp_path, "--out", tmp_path / "out", "--no-adapt", "--no-report", "--json").json
        ((reason, file),) = ran["first_files"].items()
        assert (ran["total"], ran["skipped"], "--content DIR" in reason, "own" in file) == (1, 1, True, True)


def test_one_pairs_runs_share_a_cell_whatever_their_unlocks(tmp_path):
    content = small_game().changed(
        [{"unlocks": {"hale": {"name": "Hale", "type": "upgrade", "price": 1, "max_hp": 9}}}]
    )
    write(tmp_path / "saves", [played(1, content=content), played(2, content=content, unlocks=("hale",))])
    results = es.collect(tmp_path / "saves", tmp_path / "out", **FIXED).results
    runs = results.runs.collect().sort("seed")
    assert (results.win_rates().height, runs["unlocks"].to_list()) == (1, ["", "hale"])
    assert es.replay(results, runs["run_id"][1]).record.setup.max_hp == 69


def test_intervals_allow_for_people_who_differ(tmp_path):
    hard = small_game().changed(changes={"enemies.ogre.hp": 110})
    games = [played(seed, "heuristic" if seed < 20 else "random", hard) for seed in range(40)]
    for person in range(4):
        write(tmp_path / "few" / str(person), games[10 * person : 10 * person + 10])
    write(tmp_path / "one", games)
    few, one = (es.collect(tmp_path / name, tmp_path / f"{name} out", **FIXED).results for name in ("few", "one"))
    for frame in ("overall", "win_rates", "people"):
        widths = [getattr(results, frame)().select(pl.col("high") - pl.col("low"))[0, 0] for results in (few, one)]
        assert widths[0] > 1.5 * widths[1], frame


def test_a_sweeps_folder_is_left_alone_and_a_collections_too(collected, tmp_path):
    swept = es.sweep(out=tmp_path / "swept", content=small_game(), runs=1, report=False, **FIXED)
    with pytest.raises(es.InputError, match="holds the results of a sweep"):
        es.collect(collected.out.parent / "saves", swept.folder)
    with pytest.raises(es.InputError, match="another sweep"):
        es.sweep(out=collected.out, content=small_game(), runs=1, **FIXED)
    with pytest.raises(es.InputError, match="is not a folder"):
        es.collect(tmp_path / "nowhere", tmp_path / "new")
