"""Input that is ambiguous, or within the limits but costly, in each of the formats that rest on content."""

import pytest

from echospire_policies.scripted.compiler import compile_script
from echospire_policies.weight_files import FITTED, read_weights
from echospire_sim import InputError, load_content
from echospire_sim.core.vocabulary import Gain
from echospire_sim.errors import MOST_SHOWN
from echospire_sim.files.yaml_documents import parse_yaml
from echospire_sim.measuring.pack import measure_pack
from echospire_sim.runner.experiments import read_experiment
from kits.fights import PACK, card, do, frozen_pack, given, on


def test_a_card_may_call_a_value_stacks_since_it_has_none():
    assert given(cards={"test": card(do("block", "stacks"), values={"stacks": 7})}).play("test").hero.block == 7


def test_a_patch_that_empties_a_needed_field_is_blamed_for_it():
    with pytest.raises(InputError, match=r"^fix.yaml:3: cards.dividend.name: is missing"):
        load_content(PACK, parse_yaml("cards:\n  dividend:\n    name: null", "fix.yaml"))


def test_statuses_and_constructs_that_bring_in_one_another_load_at_their_limits():
    triggers = [on("turn_end", *[do("status", status="web"), do("deploy", construct="web")] * 15, do("gold", 1))] * 4
    web = {"name": "Web", "triggers": triggers}
    cards = {"test": card(do("status", status="web"))}
    content = load_content(
        frozen_pack(), {"statuses": {"web": web}, "constructs": {"web": web | {"hp": 1}}, "cards": cards}
    )
    measure_pack(content)
    assert content.rules.cards[content.rows["cards"]["test"]].summary.each_turn[Gain.GOLD] > 0


def test_only_the_problems_that_can_be_shown_cost_a_suggestion():
    cards = {f"test_{number}": card(do("create", card="dividnd")) for number in range(MOST_SHOWN + 5)}
    with pytest.raises(InputError) as raised:
        load_content(frozen_pack(), {"cards": cards})
    assert [" Did you mean 'dividend'?" in problem for problem in raised.value.problems].count(False) == 5


def test_a_script_leaves_the_content_as_it_was_even_when_it_is_too_long():
    # A pack of its own, since the script uses up its room.
    content = load_content(PACK, changes="rules.breach_percent=51")
    used = content.writer.used["terms"]
    before = [bytes(term) for term in content.rules.terms[:used]]
    long = f"max({'turn,' * 70}NUMBER)"
    script = ", ".join(f"{{if: '{long.replace('NUMBER', str(number))}'}}" for number in range(500))
    for _ in range(4):
        script = f"{{if: '{long.replace('NUMBER', '1')}', then: [{script}]}}"
    with pytest.raises(InputError, match=r"^long.yaml: its formulas are too long"):
        compile_script(f"fight: [{script}]", "long.yaml", content)
    assert load_content(PACK, changes="rules.breach_percent=51").writer.used["terms"] == used
    assert [bytes(term) for term in content.rules.terms[:used]] == before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("variants: {No-Rest: {}, no_rest: {}}", "two spellings"),
        ("grid: {classes.anchor.hp: [1], Classes.Anchor.HP: [2]}", "two spellings"),
        ("grid: {classes.anchor.hp: [1]}\nset: {classes.Anchor.hp: 2}", "also under 'set'"),
        ("grid: {" + ", ".join(f"a{n}: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]" for n in range(4400)) + "}", "the limit is 200"),
    ],
    ids=lambda text: text[:30],
)
def test_an_experiment_that_would_lose_a_variant_or_have_too_many_is_refused(text, message, tmp_path):
    (tmp_path / "test.yaml").write_text(text)
    with pytest.raises(InputError, match=f"test.yaml:1: .*{message}"):
        read_experiment(tmp_path / "test.yaml")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("mine", "draft: {damag: 1}", "Did you mean 'damage'"),
        ("mine", "draft: {damage: 1.5}", "whole number"),
        ("mine", "draft: {damage: 4294967297}", "out of range"),
        (FITTED, "density: {drat: {damage: 1}}", "Did you mean 'draft'"),
    ],
)
def test_a_mistake_in_weights_is_named_with_its_line(name, text, message, tmp_path):
    (tmp_path / f"{name}.yaml").write_text(f"# Mine\n{text}")
    with pytest.raises(InputError, match=f"{name}.yaml:2: .*{message}"):
        read_weights(tmp_path / f"{name}.yaml")
