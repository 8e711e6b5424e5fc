"""In an edit, only a written `null` removes."""

import re
import shutil

import pytest

from echospire_sim import InputError, load_content
from echospire_sim.game.scenarios.loading import load_scenario
from echospire_sim.runner.experiments import read_experiment
from kits.fights import PACK, frozen_pack
from kits.interfaces.cli import echospire

ADVICE = "is empty. Only a written null removes"


@pytest.fixture
def written(tmp_path):
    def write(text, name="edit.yaml"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("cards:\n  lockdown:\n    # cost: 2\n", "2: cards.lockdown"),
        ("cards:\n  lockdown:\n    effects:\n", "3: cards.lockdown.effects"),
        ("cards:\n  iron_will:\n    upgrade:  # later\n    cost: 1\n", "3: cards.iron_will.upgrade"),
        ("cards: {iron_will: {faction}}", "1: cards.iron_will.faction"),
        ("cards: {iron_will: {faction: &nothing }}", "1: cards.iron_will.faction"),
        ("cards: {iron_will: {<<: {faction: }}}", "1: cards.iron_will.<<.faction"),
        ('{"cards": {"lockdown": }}', "1: cards.lockdown"),
        (
            "cards:\n  lockdown:\n    effects:\n      - do: block\n        amount: 1\n        if:\n",
            "6: cards.lockdown.effects[0].if",
        ),
        ("cards:\n  dividend:\n    effects: {0: {amount: }}\n", "3: cards.dividend.effects.0.amount"),
        ("cards:\n  new: {name: New, type: skill, rarity: rare, cost: 0, class: }\n", "2: cards.new.class"),
        ("relics:\nrules: {breach_percent: 50}\n", "1: relics"),
    ],
)
def test_an_empty_value_anywhere_in_a_patch_is_refused(written, text, place):
    with pytest.raises(InputError, match=re.escape(f"edit.yaml:{place}: {ADVICE}")):
        load_content(frozen_pack(), written(text))


def test_each_empty_value_is_named_with_its_own_advice(written):
    with pytest.raises(InputError) as refusal:
        load_content(frozen_pack(), written("cards:\n  lockdown:\n    effects:\n      -\n  iron_will: {cost:1}\n"))
    item, glued = refusal.value.problems
    assert item.endswith("4: cards.lockdown.effects[0]: is empty. Write the item, or take out its '-'.")
    assert glued.endswith("put a space after each ':'.")


@pytest.mark.parametrize("null", ["null", "~", "NULL"])
def test_a_written_null_removes_in_a_patch_and_in_a_change(written, null):
    patch = written(f"---\ncards:\n  lockdown:\n    effects: {null}\n---\n")
    by_change = load_content(frozen_pack(), changes=f"cards.lockdown.effects={null}")
    assert by_change.pack.cards["lockdown"].effects == [] != frozen_pack().pack.cards["lockdown"].effects
    assert load_content(frozen_pack(), patch).hash == by_change.hash


@pytest.mark.parametrize("value", ["", " ", "#1 in the Spire", "---", "{strength: }", "{strength}"])
def test_a_change_with_an_empty_value_is_refused(value):
    with pytest.raises(InputError, match=r"^--set .*is empty.* [Oo]nly a written null removes"):
        load_content(frozen_pack(), changes=f"cards.iron_will.upgrade={value}")


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("patch:\n  cards:\n    lockdown:\n", "3: patch.cards.lockdown"),
        ("set:\n  cards.iron_will.faction:\n", "2: set.cards.iron_will.faction"),
        (
            "variants:\n  base:\n  Big-Hit:\n    patch: {cards: {lockdown: }}\n",
            "4: variants.Big-Hit.patch.cards.lockdown",
        ),
        ("variants:\n  base:\n  other:\n    patch:\n      # cards: {}\n", "4: variants.other.patch"),
        ("grid:\n  cards.iron_will.upgrade: [{cost: }]\n", "2: grid.cards.iron_will.upgrade[0].cost"),
    ],
)
def test_an_experiments_edits_may_not_be_empty_but_a_variant_may(written, text, place):
    with pytest.raises(InputError, match=re.escape(f"edit.yaml:{place}: {ADVICE}")) as refusal:
        read_experiment(written(text))
    assert len(refusal.value.problems) == 1


def test_a_scenarios_patch_may_not_be_empty(written):
    scenario = written("hero: {class: anchor}\nenemies: [siege_echo]\ncontent:\n  cards:\n    lockdown:\n")
    with pytest.raises(InputError, match=f"edit.yaml:5: cards.lockdown: {ADVICE}"):
        load_scenario(scenario, frozen_pack())


@pytest.fixture
def pack(tmp_path):
    return shutil.copytree(PACK, tmp_path / "pack")


@pytest.mark.parametrize(
    ("cell", "message"), [("# to do", "holds only a comment"), ("[{do: block, amount: 1, if: }]", f"[0].if: {ADVICE}")]
)
def test_a_cell_of_yaml_may_not_hide_an_empty_value(written, pack, cell, message):
    ran = echospire("content", "import", written(f'id,effects\nlockdown,"{cell}"', "cards.csv"), "--content", pack)
    assert (ran.code, load_content(pack).hash) == (2, frozen_pack().hash)
    assert f"cards.csv:2: column B: lockdown.effects: {message}" in ran.err


def test_a_packs_own_files_may_still_have_empty_values(pack):
    with (pack / "cards.yaml").open("a") as cards:
        cards.write("new:\n  name: New\n  type: skill\n  rarity: rare\n  cost: 0\n  upgrade:\n")
    assert load_content(pack).pack.cards["new"].upgrade is None


@pytest.mark.parametrize("text", ["{}", "", "# breach_percent: 50\n", "null"])
def test_an_empty_rules_file_is_not_called_missing(pack, text):
    (pack / "rules.yaml").write_text(text)
    with pytest.raises(InputError, match=r"rules\.yaml: is empty. Put back"):
        load_content(pack)
    (pack / "rules.yaml").unlink()
    with pytest.raises(InputError, match=r"needs a rules\.yaml"):
        load_content(pack)
