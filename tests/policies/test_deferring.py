"""Scripts and compiled policies that leave decisions to a learned level."""

import pytest

import echospire_sim as es
from echospire_policies.registry import find_policy
from echospire_sim.ruleset.loading.players import SHIPPED_PLAYERS
from kits.fights import frozen_pack
from kits.policies import script
from kits.servers.processes import only_in_ci
from kits.weights import pack_with, played, runs_of

KERNEL = "from echospire_sim.core.jit import kernel\n{}\n@kernel\ndef choose(game, rules, mind):\n    return {}\n"
HELPER = """import numba
from echospire_policies.levels import novice

@numba.njit
def decide(game, rules, mind):
    return novice(game, rules, mind)
"""


def kernel_file(folder, imports, callee):
    (folder / "helper.py").write_text(HELPER)
    (folder / "mine.py").write_text(KERNEL.format(imports, f"{callee}(game, rules, mind)"))
    return folder / "mine.py"


@pytest.mark.parametrize(
    ("imports", "callee", "is_learned"),
    [
        ("from echospire_policies.levels import expert", "expert", True),
        ("from echospire_policies import levels", "levels.regular", True),
        ("import echospire_policies.levels", "echospire_policies.levels.regular", True),
        ("POLICY_FILES = ['helper.py']\nimport helper", "helper.decide", True),
        ("POLICY_FILES = ['helper.py']\nfrom helper import decide", "decide", True),
        ("from echospire_policies import heuristic, mind", "heuristic.choose", False),
    ],
)
def test_a_compiled_policy_is_given_weights_however_it_imports_a_level(tmp_path, imports, callee, is_learned):
    assert find_policy(kernel_file(tmp_path, imports, callee)).is_learned == is_learned


def test_only_a_script_that_defers_to_a_level_is_given_weights():
    words = ["heuristic", "pass", "novice", "Regular", "expert"]
    assert [script(f"otherwise: {word}").is_learned for word in words] == [False, False, True, True, True]
    with pytest.raises(es.InputError, match="Did you mean 'expert'"):
        script("otherwise: export").check(frozen_pack())


@only_in_ci
@pytest.mark.parametrize("level", ["novice", "regular", "expert"])
def test_a_script_plays_as_its_level_wherever_no_rule_applies(tmp_path, level):
    (tmp_path / "bare.yaml").write_text(f"otherwise: {level}")
    (tmp_path / "passive.yaml").write_text(f"otherwise: {level}\nfight: [{{do: end_turn}}]")
    # Not the Anchor's shipped weights, but good enough to play a card.
    pack = pack_with(tmp_path / "pack", anchor=SHIPPED_PLAYERS.files["drifter"].data)
    policies = [level, tmp_path / "bare.yaml", tmp_path / "passive.yaml"]
    results = played(tmp_path / "out", pack, policies=policies)
    assert runs_of(results, policy_id="bare.yaml") == runs_of(results, policy_id=level)
    plays = results.sql("SELECT policy_id FROM combats JOIN runs USING (run_id) WHERE cards_played > 0")
    assert set(plays["policy_id"]) == {level, "bare.yaml"}


@only_in_ci
def test_a_compiled_policy_plays_with_the_packs_weights_and_is_replayed_with_them(tmp_path):
    policy = kernel_file(tmp_path, "from echospire_policies.levels import regular", "regular")
    own = played(tmp_path / "own", pack_with(tmp_path / "pack"), policies=policy)
    assert runs_of(own) != runs_of(played(tmp_path / "shipped", frozen_pack(), policies=policy))
    run = own.runs.collect().row(0, named=True)
    assert es.replay(es.open_results(own.folder), run["run_id"]).summary()["decisions"] == run["decisions"]
