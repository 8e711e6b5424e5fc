"""Variants that play what they have in common only once give the rows of playing everything."""

import threading
from copy import deepcopy
from functools import cache

import pytest

import echospire_sim as es
from echospire_policies.registry import POLICIES, find_policy
from echospire_sim.core.limits import NONE
from echospire_sim.core.runtime.records import raw_bytes
from echospire_sim.core.vocabulary import Decision
from echospire_sim.game.setup import RunSpec, run_setup
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.runner import sharing
from echospire_sim.runner.checkpoints import MAX_CHECKPOINTS, MAX_FOLLOWERS, MAX_SHARED_RUNS
from echospire_sim.runner.player import Player
from echospire_sim.runner.storing import sweep_folder
from echospire_sim.telemetry.tables import TABLES
from kits.fights import frozen_pack
from kits.random_content import Designer, edit
from kits.servers.processes import only_in_ci

STOP = threading.Event()
# Each policy's program that watches has to be compiled.
SHARERS = [
    name if name in ("regular", "expert", "heuristic") else pytest.param(name, marks=only_in_ci) for name in POLICIES
]


def ready(content, policy, pair):
    spec = RunSpec(*pair)
    return Player.ready(content, run_setup(content, spec), find_policy("search:4" if policy == "search" else policy))


def digest(player, runs):
    return [batch.digest for batch in player.batches(7, runs, STOP, 0)]


def started_from(player, runs):
    """For each run: NONE if it is played afresh, or else the decision that it goes on from."""
    kept = player.checkpoints
    starts = [kept.starts[run].of[kept.follower] if kept.is_resuming else NONE for run in range(len(runs))]
    return [start if start == NONE else kept.points[start].decision for start in starts]


def shared_alike(contents, policy, pair, runs):
    """Checks each variant against playing it alone, and gives where its runs started."""
    starts, alone = [], cache(lambda content: digest(ready(content, policy, pair), runs))
    in_turn = sharing.in_turn([ready(content, policy, pair) for content in contents], runs)
    for content, player in zip(contents, in_turn, strict=True):
        assert digest(player, runs) == alone(content)
        starts.append(started_from(player, runs))
    return starts[1:]


def edited_copies(designer, base, pair, count):
    data, donor, found = base.snapshot(), base.snapshot(), []
    while len(found) < count:
        edited = deepcopy(data)
        for _ in range(designer.choice([1, 1, 1, 3])):
            edit(designer, edited, donor)
        try:
            content = Content(Source.of(edited, "pack")).with_players(base.player_source)
            ready(content, "heuristic", pair)
        except (es.InputError, KeyError):
            continue
        found.append(content)
    return found


@pytest.mark.parametrize("policy", SHARERS)
def test_random_edits_give_the_rows_of_playing_everything(policy):
    # A copy, since the loaded pack holds the formulas of other tests' scripts, which would leave nothing to share.
    designer, base = Designer(POLICIES.index(policy)), Content(Source.of(es.load_content().snapshot(), "pack"))
    pair = designer.choice(base.pairs(base.pack.rules.default_quest))
    variants = edited_copies(designer, base, pair, 14)
    starts = {start for some in shared_alike([base, *variants], policy, pair, range(3, 15)) for start in some}
    assert starts >= {NONE, Decision.OVER}


@pytest.mark.parametrize("policy", ["regular", "expert", "heuristic"])
def test_an_edit_of_any_kind_is_played_from_where_it_is_first_read(policy):
    base = es.load_content()
    cards = [key for key, card in base.pack.cards.items() if card.rarity == "common" and "damage" in card.values]
    bosses = [key for key, one in base.pack.encounters.items() if one.tier == "boss"]
    edits = [
        {f"cards.{key}.values.damage": 60 for key in cards[::4]},
        {f"enemies.{key}.hp": 30 for key in bosses},
        {"quests.rift_run.realms.1.damage_percent": 60},
        {"rules.card_prices.common": 1},
        {"rules.stability_points": 9},
    ]
    contents = [base, *(base.changed(changes=changes) for changes in edits)]
    pair, runs = ("anchor", "valerii"), range(20)
    for content, starts in zip(contents[1:], shared_alike(contents, policy, pair, runs), strict=True):
        assert Decision.ROUTE in starts
        assert digest(ready(content, policy, pair), runs) != digest(ready(base, policy, pair), runs)


def test_an_upgrade_that_was_weighed_in_an_earlier_run_is_still_seen_to_be_read():
    base = es.load_content()
    contents = [base, base.changed(changes={"cards.rift_strike.upgrade.damage": 30})]
    (starts,) = shared_alike(contents, "heuristic", ("anchor", "valerii"), range(40))
    assert Decision.ROUTE in starts


def test_a_run_that_never_reads_the_edit_is_copied_and_other_weights_share_nothing():
    base = es.load_content()
    unreached = base.changed(changes={"cards.live_wire.values.damage": 99})
    retrained = unreached.with_players({"anchor": base.players["drifter"]})
    copied, alone = shared_alike([base, unreached, retrained], "regular", ("anchor", "valerii"), range(8))
    assert (set(copied), set(alone)) == ({Decision.OVER}, {NONE})


def test_more_followers_and_checkpoints_than_there_is_room_for():
    base = frozen_pack()
    enemies = [key for key, enemy in base.pack.enemies.items() if not enemy.hp_scaling]
    contents = [base.changed(changes={f"enemies.{key}.hp": 5}) for key in enemies[:8]]
    contents += contents[:1] * (MAX_FOLLOWERS + 1 - len(contents))
    starts = shared_alike([base, *contents], "heuristic", ("conduit", "valerii"), range(MAX_SHARED_RUNS // 2))
    assert sharing._own.checkpoints.count == MAX_CHECKPOINTS
    assert starts[0][0] != NONE == starts[0][-1] and set(starts[-1]) == {NONE}


@pytest.mark.parametrize("pack", [None, "tests/packs/peer"])
def test_the_watched_copy_leaves_out_no_row(pack):
    content = es.load_content(pack).changed(changes={"rules.starting_gold": 77})
    player = ready(content, "regular", content.pairs(content.pack.rules.default_quest)[0])
    assert raw_bytes(sharing._watched_copy(player)).tobytes() == raw_bytes(content.rules).tobytes()


def test_a_grid_stores_the_same_tables_whether_or_not_it_shares(tmp_path, monkeypatch):
    grid = tmp_path / "grid.yaml"
    grid.write_text("policies: regular\nclasses: anchor\nruns: 12\ngrid:\n  enemies.siege_echo.hp: [20, 112, 400]\n")
    alone = es.sweep(grid, out=tmp_path / "alone", report=False, adapt=False)
    monkeypatch.setattr(sweep_folder, "LEAST_SHARED_RUNS", 1)
    turns, in_turn = [], sharing.in_turn
    monkeypatch.setattr("echospire_sim.runner.shards.in_turn", lambda *given: turns.append(1) or in_turn(*given))
    shared = es.sweep(grid, out=tmp_path / "shared", report=False, adapt=False)
    assert len(turns) == len(shared.manifest.experiment.cells) // 3
    for table in TABLES:
        assert shared.sql(f"FROM {table} ORDER BY ALL").equals(alone.sql(f"FROM {table} ORDER BY ALL"))
