import os
import shutil
import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
import pytest

import echospire_sim as es
from echospire_policies.learned.between_fights import run_value
from echospire_policies.learned.inputs.names import KNOTS, PAIR_ROWS, Input
from echospire_policies.learned.inputs.pairs import pair_row
from echospire_policies.learned.loading import keyed, load_nets, numbered, pair_keys
from echospire_policies.learned.records import HIDDEN, MAX_PAIRED, Learned
from echospire_policies.learned.training.self_play import Exercise
from echospire_policies.learned.training_record import TrainingRecord
from echospire_policies.learned.weights import NETS, read_weights, weights_file
from echospire_sim.core.run.inventory import add_to_deck
from echospire_sim.core.runtime.records import allocate
from echospire_sim.errors import JobError
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.runner.selection import CellSelection
from echospire_sim.studies.train import checkpoints, command
from echospire_sim.studies.train.curriculum import draw_specs, selected_specs
from echospire_sim.studies.train.results import PairedTest, paired_test
from echospire_sim.studies.train.rounds import ClassTraining, Round, plan_rounds
from echospire_sim.studies.train.tasks import play_task
from kits.fights import PACK, card, do
from kits.interfaces.cli import command as command_words
from kits.interfaces.cli import echospire, in_new_process
from kits.policies import pick_rates
from kits.servers.processes import Background, only_in_ci

RUNS = 500
CHOSEN = {"classes": "conduit", "runs": RUNS, "from_scratch": True, "progress": False}
WORDS = ("train", "--class", "conduit", "--from-scratch")
FILE = "players/conduit.json"
FEW_RUNS = """
import hashlib, sys, threading
from echospire_policies.learned.training.self_play import Exercise
from echospire_sim import load_content
from echospire_sim.game.setup import RunSpec
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.studies.train.rounds import ClassTraining, Round
from echospire_sim.studies.train.tasks import play_task

content = load_content(sys.argv[1])
training = ClassTraining(content, [RunSpec("conduit", "valerii", "hard", "rift_run")], None, 1, True)
inputs, stop = WorkerInputs.single(content), threading.Event()
for each in map(Round, list(Exercise)[:4], map(range, (8, 2, 3, 2))):
    training.add(each, [(task, play_task(inputs, (0, task), stop)) for task in list(training.tasks(each))])
    print(hashlib.sha256(training.state.mean).hexdigest())
"""


@pytest.fixture
def pack(tmp_path):
    return shutil.copytree(PACK, tmp_path / "pack")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """A pack, and what the command said of training it on one worker."""
    pack = shutil.copytree(PACK, tmp_path_factory.mktemp("trained") / "pack")
    return pack, echospire(*WORDS, "--content", pack, "--runs", RUNS, "--workers", 1, "--json")


@pytest.fixture
def weights(trained):
    return (trained[0] / FILE).read_bytes()


def test_it_learns_from_nothing_and_says_how(trained, weights):
    pack, ran = trained
    (test,), curve = ran.json["classes"], ran.json["curve"]
    assert (ran.json["runs"], ran.json["files"]) == (RUNS, [str(pack / FILE)])
    assert test["kept"] and test["after"] > test["before"] + 0.3
    assert [point["runs"] for point in curve] == [5 * step**2 for step in range(1, 11)]
    assert curve[-1]["low"] > curve[0]["high"]
    record = read_weights(weights, "").trained_on
    assert (record.runs, record.content) == (RUNS, es.load_content(pack).hash)
    assert [file.name for file in (pack / "players").iterdir()] == ["conduit.json"]


def test_what_all_choices_share_does_not_drift(weights):
    """The first unit is never cut off, so there the board adds the same to every score, and can learn nothing."""
    action = numbered(es.load_content(PACK), read_weights(weights, ""))[NETS.index("action")]
    assert abs(action[Input.BLOCK, 0]) < 1e-4 < abs(action[Input.NEEDED_BLOCK, 0])


def test_a_long_training_takes_larger_steps_on_actions_and_smaller_ones_on_runs():
    training = begun(content := es.load_content())

    def moves(start):
        """By net, after the same run."""
        later = next(training.tasks(Round(Exercise.LEARN, range(start, start + 2))))
        task = replace(next(training.tasks(Round(Exercise.LEARN, range(2)))), paces=later.paces)
        tables = play_task(WorkerInputs.single(content), (0, task), threading.Event()).tables
        return dict(zip(NETS, np.abs(tables - task.tables)[..., :HIDDEN].sum(axis=(1, 2)), strict=True))

    first, late = moves(0), moves(10**6)
    assert moves(command.RUNS_FROM_WEIGHTS) == first
    assert late["action"] > 3 * first["action"] > 0 and 0 < late["run"] < 0.7 * first["run"]


@pytest.mark.parametrize("size", [0.5, 2])
def test_scores_that_are_too_small_or_too_large_are_scaled_back(size):
    training = begun(content := es.load_content())
    action, shipped = NETS.index("action"), training.state.tables.copy()
    training.state.tables[action, :, :HIDDEN] *= size
    training.state.tables[action, Input.VALUE_OUTPUT] = shipped[action, Input.VALUE_OUTPUT]
    inputs, stop = WorkerInputs.single(content), threading.Event()
    for start in range(0, 600, 100):
        each = Round(Exercise.SCALE, range(start, start + 100))
        training.add(each, [(task, play_task(inputs, (0, task), stop)) for task in list(training.tasks(each))])
    after, before = (tables[..., :HIDDEN] for tables in (training.state.tables, shipped))
    assert after[action] == pytest.approx(before[action], rel=0.15, abs=1e-6)
    assert (after[action, Input.VALUE_OUTPUT] == before[action, Input.VALUE_OUTPUT]).all()
    assert (np.delete(after, action, 0) == np.delete(before, action, 0)).all()


def test_experts_shift_moves_its_chance_toward_how_often_it_wins():
    content = es.load_content()
    specs = selected_specs(content, CellSelection(classes=["drifter"], difficulties=["easy"]))["drifter"]
    training = ClassTraining(content, specs, read_weights(*content.players["drifter"]), 2, True)
    shifts = np.s_[NETS.index("chance"), Input.EXPERT_SHIFT : Input.EXPERT_SHIFT + KNOTS]
    training.state.tables[shifts] = 0
    training.state.tables[shifts][:, 0] = -6
    before, round = training.state.tables.copy(), Round(Exercise.SHIFT, range(20))
    inputs, stop = WorkerInputs.single(content), threading.Event()
    played = [(task, play_task(inputs, (0, task), stop)) for task in list(training.tasks(round))]
    assert all(result.won.all() for _, result in played)
    training.add(round, played)
    moved = training.state.tables - before
    assert moved[shifts][:, 0].max() > 2 and moved[shifts][:, 0].min() >= 0
    moved[shifts] = 0
    assert not moved.any()


def test_it_resumes_and_neither_workers_nor_other_classes_change_the_result(pack, weights, monkeypatch, caplog):
    played, rounds_added = ClassTraining.add, []

    def add(training, *given):
        rounds_added.append(training.class_id)
        if len(rounds_added) == 14:
            raise KeyboardInterrupt
        played(training, *given)

    monkeypatch.setattr(ClassTraining, "add", add)
    monkeypatch.setattr(checkpoints, "_SECONDS_APART", 0)
    chosen = CHOSEN | {"content": pack, "classes": ["anchor", "conduit"]}
    with pytest.raises(KeyboardInterrupt):
        es.train(**chosen, workers=3)
    assert not (pack / "players").exists()
    es.train(**chosen | {"progress": True}, workers=2)
    assert "Going on from round 6" in caplog.text and f"After {RUNS} runs: anchor" in caplog.text
    assert (pack / FILE).read_bytes() == weights
    assert rounds_added.count("conduit") == len(plan_rounds(RUNS)) + 1


def test_it_replaces_a_file_however_spelt_but_not_one_that_changes_meanwhile(pack, weights, monkeypatch):
    file, content = pack / "Players/Conduit.json", es.load_content(pack)
    file.parent.mkdir()
    file.write_bytes(weights_file(keyed(content, numbered(content, None), 0)))
    with monkeypatch.context() as patch:
        patch.setattr(command, "_play_rounds", lambda *_: file.write_bytes(file.read_bytes() + b" "))
        patch.setattr(command, "_test", lambda *_: PairedTest("conduit", True, 1, 0, 1, 0, 1))
        with pytest.raises(JobError, match="has changed during the training"):
            es.train(**CHOSEN, content=pack)
    assert file.read_bytes().endswith(b" ")
    assert es.train(**CHOSEN, content=pack).files == [str(file)]
    assert (file.read_bytes(), (pack / "players").exists()) == (weights, False)


def test_what_was_edited_is_given_and_so_is_what_names_it():
    def gifts(patch):
        content = es.load_content(patch=patch)
        specs = selected_specs(content, CellSelection(classes=["drifter"]))["drifter"]
        start = replace(read_weights(*content.players["drifter"]), trained_on=TrainingRecord.of(marked, 1))
        training = ClassTraining(content, specs, start, 1, True)
        return {content.symbols[training.items[item]]: chance for item, chance in training.fresh.items()}

    user = card(do("status", status="mark")) | {"rarity": "common", "class": "drifter"}
    added = {"statuses": {"mark": {"name": "Mark"}}, "cards": {"marker": user}}
    marked = es.load_content(patch=added)
    assert gifts(added) == {}
    assert gifts([added, {"cards": {"double_tap": {"cost": 2}}}]) == {"double_tap": 0.3}
    assert gifts([added, {"statuses": {"mark": {"debuff": True}}}]) == {"marker": 0.3}


def test_two_new_cards_are_an_input_only_together_and_for_each_copy():
    offered = card(do("block", 1)) | {"rarity": "common", "class": "drifter"}
    content = es.load_content(patch={"cards": {"one": offered, "other": offered}})
    specs = selected_specs(content, CellSelection(classes=["drifter"]))["drifter"]
    tables = ClassTraining(content, specs, read_weights(*content.players["drifter"]), 1, True).state.tables
    # The first unit is never cut off, so this adds to the log-odds.
    run_net = tables[NETS.index("run")]
    run_net[Input.PAIR : Input.PAIR + PAIR_ROWS, 0] = 1 / run_net[Input.VALUE_OUTPUT, 0]
    learned, plain = allocate(Learned), allocate(Learned)
    load_nets(learned, content, tables)
    load_nets(plain, content, numbered(content, read_weights(*content.players["drifter"])))

    def gain(*cards):
        game = es.Game.new("drifter", "salvari", seed=1, content=content)
        for key in cards:
            add_to_deck(game.record, content.rules, content.rows["cards"][key])
        return round(run_value(game.record, content.rules, learned) - run_value(game.record, content.rules, plain))

    assert [gain("one"), gain("one", "one"), gain("one", "double_tap")] == [0, 0, 0]
    assert [gain("one", "other"), gain("other", "one", "other")] == [1, 2]


def with_cards(count, cost=0):
    offered = card(do("block", 1)) | {"rarity": "common", "class": "drifter"}
    cards = {f"new_{number}": offered | {"cost": cost * (number == 0)} for number in range(count)}
    return es.load_content(patch={"cards": cards})


def begun(content, weights=None):
    specs = selected_specs(content, CellSelection(classes=["drifter"]))["drifter"]
    return ClassTraining(content, specs, weights or read_weights(*content.players["drifter"]), 1, True)


def with_pairs_learnt(content):
    tables = begun(content).state.tables
    tables[NETS.index("run"), Input.PAIR : Input.PAIR + PAIR_ROWS] = 1
    return keyed(content, tables, 1)


def paired(content, weights=None):
    tables = begun(content, weights).state.tables
    return {content.symbols[symbol]: key for symbol, key in pair_keys(content, tables).items()}, tables


def test_an_edit_to_half_of_a_pair_starts_its_learning_again():
    keys, tables = paired(with_cards(3, cost=1), with_pairs_learnt(with_cards(3)))
    edited, untouched = (pair_row(keys[one], keys["new_2"]) for one in ("new_0", "new_1"))
    assert tables[NETS.index("run")][[edited, untouched]][:, [0, HIDDEN]].tolist() == [[1, 0], [1, 1]]
    # Stored weights name a pair by this row.
    assert edited - Input.PAIR == 380


def test_older_ids_make_way_for_new_ones_with_all_that_their_pairs_learnt():
    keys, tables = paired(with_cards(MAX_PAIRED + 2), with_pairs_learnt(with_cards(MAX_PAIRED)))
    assert keys.keys() == {f"new_{MAX_PAIRED}", f"new_{MAX_PAIRED + 1}"}
    assert not tables[:, Input.PAIR : Input.PAIR + PAIR_ROWS].any()


def test_a_large_edit_pairs_nothing():
    assert paired(with_cards(MAX_PAIRED + 1))[0] == paired(es.load_content())[0]


def test_experts_correction_keeps_its_chance_rising_and_leaves_the_tests_mix_alone():
    training = begun(content := es.load_content())
    training.state.tables[NETS.index("chance"), Input.EXPERT_SHIFT, 0] = 9
    training.state.mean = training.state.tables
    before, each = training.paired_task(training.state.mean, 1).specs, Round(Exercise.SHIFT, range(12))
    inputs, stop = WorkerInputs.single(content), threading.Event()
    training.add(each, [(task, play_task(inputs, (0, task), stop)) for task in list(training.tasks(each))])
    shifts = training.state.mean[NETS.index("chance"), Input.EXPERT_SHIFT : Input.EXPERT_SHIFT + KNOTS, 0]
    assert np.diff(shifts).min() > -1
    assert training.paired_task(training.state.mean, 1).specs == before


def test_a_damaged_checkpoint_counts_as_none():
    content = es.load_content(PACK)
    training = ClassTraining(content, selected_specs(content, CellSelection())["anchor"], None, 77, True)
    checkpoint = checkpoints.Checkpoint([training], RUNS)
    checkpoint.file.write_bytes(b"PK\x03\x04 cut short")
    assert checkpoint.restore() == 0
    checkpoint.file.unlink()


def test_weights_that_are_no_better_are_not_kept(trained, weights, pack):
    shutil.copytree(trained[0] / "players", pack / "players")
    ran = echospire(*WORDS, "--content", pack, "--runs", 5)
    assert (ran.code, (pack / FILE).read_bytes()) == (0, weights)
    assert "the old weights stay" in ran.out and "sweep again" not in ran.out


@pytest.mark.parametrize(("gained", "lost", "kept"), [(0, 0, False), (30, 25, False), (30, 18, True), (5, 40, False)])
def test_new_weights_must_be_clearly_ahead(gained, lost, kept):
    before = np.array([False] * gained + [True] * (400 - gained))
    after = np.array([True] * (400 - lost) + [False] * lost)
    test = paired_test("anchor", before, after)
    assert test.kept == kept
    assert test.low < (gained - lost) / 400 < test.high


def test_it_plays_every_faction_difficulty_and_quest_unless_told():
    content = es.load_content()
    specs = selected_specs(content, CellSelection())
    drawn = [spec for key in range(20) for spec in draw_specs(content, specs["anchor"], {}, key, True)]
    assert specs.keys() == content.pack.classes.keys()
    assert {spec.difficulty for spec in drawn} == content.pack.difficulties.keys()
    assert {spec.faction_id for spec in drawn} == {faction for hero, faction in content.pairs() if hero == "anchor"}
    quests = {key for key in content.pack.quests if any(hero == "anchor" for hero, _ in content.pairs(key))}
    assert {spec.quest_id for spec in drawn} == quests
    assert max(spec.tier for spec in drawn) > 1 and any(spec.unlocks for spec in drawn)
    named = selected_specs(content, CellSelection(classes=["Anchor"], difficulties=["hard"]))
    assert {(spec.class_id, spec.difficulty) for each in named.values() for spec in each} == {("anchor", "hard")}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"content": None}, "name the folder of a pack"),
        ({"content": PACK / "cards.yaml"}, "name the folder of a pack"),
        ({"policies": "expert"}, "train has none"),
        ({"classes": "condiut"}, "conduit"),
        ({"runs": 0}, "--runs"),
        ({"runs": command.MOST_RUNS + 1}, "--runs"),
    ],
)
def test_bad_options_are_refused(pack, options, message):
    with pytest.raises(es.InputError, match=message):
        es.train(**CHOSEN | {"content": pack} | options)
    assert not (pack / "players").exists()


def test_a_file_in_the_way_is_refused_before_any_training(pack):
    (pack / "players").write_text("mine")
    with pytest.raises(es.InputError, match="players: must be a folder"):
        es.train(**CHOSEN, content=pack)


def test_a_class_has_one_trainer_at_a_time(pack):
    with checkpoints.sole_trainer(pack, ["conduit"]), pytest.raises(es.InputError, match="is training conduit here"):
        es.train(**CHOSEN, content=pack)


@only_in_ci
@pytest.mark.parametrize(
    ("words", "environment"),
    [(("--backend", "ray", "--workers", 2), {"PYTHONHASHSEED": "5"}), ((), {"NUMBA_BOUNDSCHECK": "0"})],
    ids=["ray", "users_build"],
)
def test_the_weights_are_the_same_elsewhere(pack, weights, words, environment):
    assert in_new_process(*WORDS, "--content", pack, "--runs", RUNS, *words, "--json", **environment).json["files"]
    assert (pack / FILE).read_bytes() == weights


@only_in_ci
def test_plain_python_trains_the_same_weights_to_the_bit():
    """It rounds each operation as the IEEE standard says, which is all that any processor is allowed to do here."""
    runs = [
        subprocess.run([sys.executable, "-c", FEW_RUNS, PACK], env=os.environ | more, capture_output=True, check=True)
        for more in ({}, {"NUMBA_DISABLE_JIT": "1"})
    ]
    assert runs[0].stdout == runs[1].stdout
    assert len(set(runs[0].stdout.split())) == 4


@only_in_ci
def test_it_outlives_a_kill(pack, tmp_path):
    other, words = shutil.copytree(pack, tmp_path / "other"), (*WORDS, "--runs", 12_000, "--seed", 9, "--workers", 1)
    folder = checkpoints.cache_folder() / "training"
    earlier = set(folder.glob("*.npz"))
    with Background(command_words(*words, "--content", pack)) as first:
        first.running_until(lambda: set(folder.glob("*.npz")) - earlier)
    assert "Going on from round" in in_new_process(*words, "--content", pack).err
    assert "Going on" not in in_new_process(*words, "--content", other).err
    assert (pack / FILE).read_bytes() == (other / FILE).read_bytes()


@only_in_ci
def test_it_refuses_a_useless_card_and_finds_a_pair_that_works_only_together(tmp_path):
    offered = {"rarity": "common", "class": "drifter", "cost": 1}
    patch = {
        "statuses": {"doom": {"name": "Doom", "debuff": True}, "wired": {"name": "Wired", "lasts": "combat"}},
        "cards": {
            "empty_threat": card(do("status", 9, status="doom")) | offered,
            "primer": card(do("status", status="wired"), keywords=["exhaust"]) | offered | {"cost": 0},
            "detonator": card(do("damage", 70, to="all_enemies", if_="hero.wired > 0"), type="attack") | offered,
        },
    }
    assert echospire("content", "init", tmp_path / "game").code == 0
    chosen = {"content": tmp_path / "game", "patch": patch, "classes": "drifter"}
    assert es.train(**chosen, runs=50_000).classes[0].kept
    chosen |= {"policies": "expert:1", "runs": 100, "report": False}
    # Otherwise half of these runs would draft the first piece too.
    alone = pick_rates(es.sweep(out=tmp_path / "alone", changes={"cards.primer.rarity": "special"}, **chosen))
    paired = pick_rates(es.sweep(out=tmp_path / "paired", changes={"classes.drifter.deck.primer": 1}, **chosen))
    assert alone["empty_threat"] < 0.05
    assert paired["detonator"] > max(0.6, 2 * alone["detonator"])
