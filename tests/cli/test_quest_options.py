import pytest

from kits.interfaces.cli import echospire
from kits.quests import TIERED, legs, objective, quest

PAIR = ("--class", "anchor", "--faction", "valerii")


@pytest.fixture(scope="module")
def on_pack(tmp_path_factory):
    goals = [objective("scrapper", "run.skirmishes_won", xp=7), objective("hunter", "run.elites_won")]
    quests = {
        "lesson": {"name": "Lesson", "mode": "tutorial", "faction": "valerii", "realms": legs([])},
        "spire": {"name": "Spire", "mode": "infinite", "realms": legs(["pit"]), "objectives": goals, **TIERED},
    }
    quests["spire"]["rewards"] = {"xp": 93, "unlocks": ["zealots"]}
    file = tmp_path_factory.mktemp("pack") / "content.json"
    file.write_text(quest("skirmish", "boss", content={"quests": quests}).snapshot_json)
    return "--content", file


def sweep(on_pack, out, *words):
    return echospire(
        "sweep", *on_pack, "--runs", 2, "--policy", "heuristic", "--out", out, *words, "--no-report", "--json"
    )


def query(out, sql):
    return [tuple(row.values()) for row in echospire("query", out, sql, "--json").json]


def test_each_quest_is_swept_with_its_own_pairs(on_pack, tmp_path):
    cells = sweep(on_pack, tmp_path, "--class", "anchor", "--quest", "lesson", "--quest", "spire").json["cells"]
    factions = ["aethari", "annalis", "nobody", "salvari", "syntacta", "unaligned", "valerii"]
    assert [(cell["quest"], cell["faction"], cell["runs"]) for cell in cells] == [
        ("lesson", "valerii", 2),
        *(("spire", faction, 2) for faction in factions),
    ]
    by_realm = "SELECT DISTINCT quest_id, realm_id, objectives_met FROM runs JOIN combats USING (run_id) ORDER BY ALL"
    assert query(tmp_path, by_realm) == [("lesson", None, 0), ("spire", "pit", 1)]


def test_each_tier_is_a_cell_on_the_same_seeds(on_pack, tmp_path):
    cells = sweep(on_pack, tmp_path, *PAIR, "--quest", "spire", "--tier", 4, "--tier", 1, "--tier", 4).json["cells"]
    assert [(cell["spire_tier"], cell["runs"]) for cell in cells] == [(1, 2), (4, 2)]
    dealt = "SELECT DISTINCT spire_tier, damage_dealt FROM runs JOIN combats USING (run_id) ORDER BY ALL"
    assert query(tmp_path, dealt) == [(1, 100), (4, 130)]
    assert query(tmp_path, "SELECT count(DISTINCT seed) a, count(DISTINCT run_id) b FROM runs") == [(2, 4)]
    assert "spire, tier 4" in echospire("report", tmp_path).out


def test_a_cell_holds_only_the_unlocks_that_bear_on_it(on_pack, tmp_path):
    cells = sweep(on_pack, tmp_path, *PAIR, "--faction", "nobody", "--unlock", "vigour", "--unlock", "veterans")
    assert [cell["unlocks"] for cell in cells.json["cells"]] == ["vigour", "veterans,vigour"]
    holders = "runs JOIN cards USING (run_id) WHERE card_id = 'iron_discipline' AND first_held = 0"
    assert query(tmp_path, f"SELECT DISTINCT unlocks FROM {holders}") == [("veterans,vigour",)]
    assert query(tmp_path, "SELECT DISTINCT max_hp FROM combats") == [(86,)]


def test_run_replays_a_row_and_ends_with_its_summary(on_pack, tmp_path):
    words = (*PAIR, "--quest", "spire", "--tier", 3, "--unlock", "heirloom")
    assert sweep(on_pack, tmp_path, *words).code == 0
    seed, decisions = query(tmp_path, "SELECT seed, decisions FROM runs")[0]
    replayed = echospire("run", *on_pack, *words, "--seed", seed, "--json").json
    assert (replayed["decisions"], replayed["tier"], replayed["xp"]) == (decisions, 3, 150)
    assert "seconds" not in replayed
    assert echospire("run", *on_pack, *words, "--seed", seed).out.splitlines()[-3:] == [
        "Earned 150 XP and 0 currency.",
        "Relics: ferrum_shard",
        "Unlocked: zealots",
    ]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--quest", "leson"], "--quest: unknown quest 'leson'. Did you mean 'lesson'?"),
        (["--quest", "lesson", "--faction", "aethari"], "--faction: aethari cannot go on lesson. It is for: valerii."),
        (["--quest", "lesson", "--class", "drifter"], "--class: valerii bans the class drifter"),
        (["--tier", 2], "--tier: rift_run has no tiers. These have: spire."),
        (["--quest", "spire", "--tier", 0], "--tier: 0 is out of range"),
        (["--unlock", "vigor"], "--unlock: unknown unlock 'vigor'. Did you mean 'vigour'?"),
        (["--unlock", "veterans", "--unlock", "zealots"], "--unlock: veterans and zealots are each a starter deck"),
    ],
)
def test_a_bad_selection_exits_2_and_writes_nothing(on_pack, tmp_path, words, said):
    ran = sweep(on_pack, tmp_path / "out", *words)
    assert (ran.code, list(tmp_path.iterdir())) == (2, [])
    assert said in ran.err
