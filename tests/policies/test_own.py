"""Users' own policies, and the examples of them."""

import re
import signal
import threading
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import echospire_sim as es
from echospire_policies.registry import find_policy
from echospire_sim.authoring.new_pack import BLANK_PACK
from echospire_sim.core.compiler.cache import modules_reached
from echospire_sim.game.seeds import seed_code
from echospire_sim.game.setup import RunSpec, checked_spec, run_setup
from echospire_sim.runner.player import Player
from echospire_sim.runner.playout import run_seed
from echospire_sim.runner.stepwise import play_stepwise
from kits.fights import PACK, frozen_pack
from kits.interfaces.cli import command, echospire, in_new_process
from kits.interfaces.service import forked_command
from kits.servers.processes import Background, until
from kits.sweeps import GatedSweep

EXAMPLES = Path(__file__).parents[2] / "examples" / "policies"
PAIR = ("--content", PACK, "--class", "drifter", "--faction", "syntacta")
SWEEP = ("sweep", *PAIR, "--no-report")
NJIT = """\
import numba
from echospire_sim.core.legal import list_actions

@numba.njit
def middle(count):
    return (count - 1) // 2

@numba.njit
def choose(game, rules, mind):
    return game.scratch.actions[middle(list_actions(game, rules))]
"""
FIRST = "def choose(view, actions):\n    return actions[0]\n"
KINDS = ["compiled.py", "from_view.py", "echo_lock_build.yaml", "njit.py", "waits.py"]


def written(folder, text, name="mine.py"):
    (folder / name).write_text(text)
    return folder / name


@pytest.fixture(scope="module")
def gated(tmp_path_factory):
    return GatedSweep(tmp_path_factory.mktemp("policies"))


@pytest.fixture(scope="module")
def files(gated):
    """They play in the order of their names. The last waits at a gate, though only on Ray."""
    folder = gated.folder
    found = [*EXAMPLES.glob("*.*"), written(folder, NJIT, "njit.py"), gated.policy.rename(folder / "waits.py")]
    return {file.name: file for file in found}


def selection(files):
    return [*SWEEP, "--runs", 6, "--json", *(word for file in files.values() for word in ("--policy", file))]


@pytest.fixture(scope="module")
def swept(files, tmp_path_factory):
    return echospire(*selection(files), "--workers", 1, "--out", tmp_path_factory.mktemp("swept")).json


def test_every_example_plays(swept):
    assert {cell["policy"]: cell["runs"] for cell in swept["cells"]} == dict.fromkeys(KINDS, 6)


def test_only_kernels_are_compiled(files):
    ordinary = {name for name, file in files.items() if not find_policy(file).is_compiled}
    assert ordinary == {"from_view.py", "waits.py"}


def test_two_workers_give_the_digest_of_one(files, swept, tmp_path):
    """In a process that has loaded none of the policies, and the two workers share the cells of the slow ones."""
    with Background(forked_command(*selection(files), "--workers", 2, "--out", tmp_path)) as driver:
        assert driver.finish().json["digest"] == swept["digest"]
    assert len(es.open_results(tmp_path).manifest.shards) > len(swept["cells"])


def test_a_private_ray_plays_as_threads_do_and_ctrl_c_leaves_no_process_and_resumes(files, gated, swept, tmp_path):
    """One start of Ray serves for both. The driver is fresh, with a hash seed of its own."""
    out, owed = tmp_path / "out", 6 * (len(KINDS) - 1)
    on_ray = command(*selection(files), "--backend", "ray", "--workers", 2, "--out", "out")

    def shards():
        return [pq.read_metadata(file).num_rows for file in out.glob("runs/*.parquet")]

    with Background(on_ray, {"PYTHONHASHSEED": "2", "NODE": "here"}, tmp_path) as driver:
        # A worker at the gate never ends its shard, so it has to be killed.
        driver.running_until(lambda: gated.held() and sum(shards()) == owed)
        played = shards()
        driver.process.send_signal(signal.SIGINT)
        ran = driver.finish()
        until(lambda: not driver.processes())
    assert (ran.code, "--out out " in ran.err, "Traceback" in ran.err) == (130, True, False)
    # The signal may come while the last shard is being stored.
    assert len(played) >= len(KINDS) and es.open_results(out).manifest.runs >= owed - max(played)
    assert echospire(*selection(files), "--workers", 1, "--out", out).json["digest"] == swept["digest"]


def test_njit_plays_the_same_with_the_jit_off(files):
    """On the smallest pack, since measuring one takes long uncompiled."""
    words = (
        "run",
        "--content",
        BLANK_PACK,
        "--class",
        "knight",
        "--faction",
        "none",
        "--policy",
        files["njit.py"],
        "--json",
    )
    assert in_new_process(*words, NUMBA_DISABLE_JIT="1").json == echospire(*words).json


@pytest.mark.parametrize("name", KINDS)
def test_run_and_replay_give_the_stored_run(files, swept, name):
    row = echospire("query", swept["out"], f"FROM runs WHERE policy_id = '{name}' ORDER BY run_id", "--json").json[-1]
    alone = echospire("run", *PAIR, "--policy", files[name], "--seed", row["seed"], "--json").json
    assert (alone["outcome"], alone["decisions"]) == (row["outcome"], row["decisions"])
    assert echospire("replay", swept["out"], row["run_id"], "--json").json == alone


@pytest.mark.parametrize("name", KINDS)
def test_fight_takes_a_policy_file(files, tmp_path, name):
    scenario = written(tmp_path, "hero: {class: drifter}\nenemies: [{id: siege_echo, hp: 25}]", "fight.yaml")
    totals = echospire("fight", scenario, "--content", PACK, "--policy", files[name], "--runs", 5, "--json").json
    assert totals["fights"] == 5
    assert totals["wins"] > 0


def test_the_example_build_drafts_only_echo_lock_on_the_shipped_game(tmp_path):
    policy = EXAMPLES / "echo_lock_build.yaml"
    results = es.sweep(classes="drifter", policies=policy, runs=10, out=tmp_path, report=False)
    drafted = results.sql(
        "SELECT DISTINCT item_id FROM offers WHERE taken AND source = 'reward' AND item_kind = 'card'"
    )
    assert drafted.height >= 3
    assert [key for key in drafted["item_id"] if "Echo-Lock" not in results.content.texts["cards", key]] == []


SPY = """\
from echospire_sim.core.jit import kernel, signed
from echospire_sim.core.legal import list_actions

@kernel
def choose(game, rules, mind):
    mind.sees_copy = False
    mind.memory[0] += 1
    mind.memory[1] = signed(game.run.seed >> 1)
    list_actions(game, rules)
    code = game.scratch.actions[0]
    game.fight.bodies[0].hp = 9999
    return code
"""


def test_a_kernel_is_compiled_again_when_the_mind_changes_though_it_never_imports_that(tmp_path):
    reached = modules_reached(find_policy(written(tmp_path, SPY)).function.__module__)
    assert {"echospire_policies.mind", "echospire_policies.learned.records"} <= {one.__name__ for one in reached}


def test_a_kernel_can_neither_see_nor_change_the_true_game(tmp_path):
    content, spy = frozen_pack(), find_policy(written(tmp_path, SPY))
    setup, seed = run_setup(content, checked_spec(content, RunSpec("anchor", "valerii"))), run_seed(5, 1)
    player, alone = Player.ready(content, setup, spy), spy.mind(content, setup)
    assert player.totals(5, range(2), threading.Event())["deaths"] == 2
    game = play_stepwise(content, setup, spy, alone, seed)
    for mind in (player.mind, alone):
        assert mind.memory[0] == game.record.ledger.run.decisions
        assert mind.memory[1] not in (0, seed >> 1)


KERNEL = "from echospire_sim.core.jit import kernel\n@kernel\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1\ndef choose(view, actions)\n", "mine.py:2: SyntaxError"),
        ("import no_such_module\n", "mine.py:1: ModuleNotFoundError"),
        ("raise SystemExit\n", "mine.py:1: SystemExit"),
        ("def chose(view, actions): ...\n", "mine.py: has no function named choose"),
        ("def choose(view): ...\n", "mine.py: choose takes (view)"),
        (KERNEL + "def choose(game, rules, mind):\n    return game.nothing\n", "mine.py: numba cannot compile it"),
        (KERNEL + "def choose(game, rules, mind):\n    return len([1, 2])\n", "mine.py: numba cannot compile it"),
        (KERNEL + "def choose(game, rules, mind):\n    raise ValueError('no')\n", "A kernel cannot raise"),
        (KERNEL + "def twice() -> int: ...\ntwice = 2\n" + FIRST, "mine.py:2: the kernel twice cannot be found"),
        (KERNEL + "def helper(x: float) -> int: ...\n" + FIRST, "mine.py:2: the kernel helper needs a type for 'x'"),
    ],
)
def test_a_file_that_cannot_play_is_refused_before_any_work(tmp_path, text, message):
    ran = echospire(*SWEEP, "--policy", written(tmp_path, text), "--out", tmp_path / "out")
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err
    assert not re.search("Traceback|policy_[0-9a-f]{24}", ran.err)
    assert not (tmp_path / "out").exists()


def plain(line):
    return f"def choose(view, actions):\n    if view['turn'] == 1:\n        {line}\n    return actions[0]\n"


FAULTY_KERNEL = """\
import numba
from echospire_sim.core.legal import list_actions

@numba.njit
def give_up():
    raise ValueError("lost")

def choose(game, rules, mind):
    if game.fight.board.turn == 1:
        {}
    list_actions(game, rules)
    return game.scratch.actions[0]
"""
FAULTS = {
    "raises": (plain("view['nothing']"), "failed", "mine.py:3: KeyError: 'nothing'"),
    "exits": (plain("raise SystemExit(0)"), "failed", "mine.py:3: SystemExit"),
    "gives_nothing": (plain("return"), "chose an illegal action", "None. The legal actions are: play"),
    "gives_an_index": (plain("return 0"), "chose an illegal action", "0. The legal actions are: play"),
    "kernel_raises": (FAULTY_KERNEL.format("give_up()"), "failed", "ValueError: lost"),
    "kernel_is_illegal": (FAULTY_KERNEL.format("return 1 << 40"), "chose an illegal action", "0x10000000000"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_play_names_the_policy_the_seed_and_the_decision(tmp_path, fault):
    text, verb, detail = FAULTS[fault]
    file = written(tmp_path, text)
    words = ("--policy", "heuristic", "--policy", file, "--runs", 3, "--workers", 1, "--out", tmp_path / "out")
    ran = echospire(*SWEEP, *words)
    kept = es.open_results(tmp_path / "out").sql("FROM runs ORDER BY run_id")
    assert list(kept["policy_id"]) == ["heuristic"] * 3
    seed = seed_code(kept["seed"][0])
    alone = echospire("run", *PAIR, "--policy", file, "--seed", seed)
    assert (ran.out.count("heuristic"), "mine.py" in ran.out, alone.out) == (1, False, "")
    for failed in (ran, alone):
        assert failed.code == 1
        assert f"the policy mine.py {verb} at decision 2 of the run with seed {seed}: " in failed.err
        assert detail in failed.err
