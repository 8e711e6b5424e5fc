import json

import pytest

import echospire_sim as es
from echospire_policies.registry import find_policy
from echospire_sim.core.compiler.cache import as_argument, compiled
from echospire_sim.core.runtime.records import allocate, first
from echospire_sim.runner.forks.rollouts import Rollouts, roll_out
from echospire_sim.runner.stepwise import decider
from kits.interfaces.browser import opened_page
from kits.interfaces.cli import echospire
from kits.reports import MARKUP
from kits.small_game import FIXED, played, small_game, with_event


@pytest.fixture(scope="module")
def blundered():
    """An expert's run, but that it walks into a trap at its second decision."""
    content = with_event(("pass", {"do": "gold", "amount": 1}), ("trap", {"do": "lose_hp", "amount": 25}))
    content = content.changed(changes={"events.shrine.options.1.name": MARKUP})
    game, policy = es.Game.new("knight", seed=3, content=content), find_policy("expert")
    decide = decider(game, policy, policy.mind(content, game.record.setup))
    while not game.over:
        game.step(game.actions()[1] if len(game.codes) == 1 else decide())
    return game


def test_a_blunder_is_the_costliest_decision(blundered):
    found = es.review(blundered, runs=4000, **FIXED)
    worst = found.decisions[0]
    assert (worst.step, worst.chosen, worst.best) == (1, "pick shrine.trap", "pick shrine.pass")
    assert 0 < worst.low < worst.loss < worst.high and worst.where == "Node 1, at an event"
    assert len(found.win_chance) == len(blundered.codes) + 1 and found.win_chance[-1] == (blundered.outcome == "win")
    assert found.chart_lines(40)[-1].index("1") == len("100% ")


def test_a_run_with_no_mistake_has_no_costly_decision():
    assert es.review(played(1, "expert"), runs=4000, **FIXED).decisions == []


def test_a_mistake_that_only_search_sees_is_found():
    assert es.review(played(2, "expert:1"), runs=1000, **FIXED).decisions[0].low > 0.2


def test_rollouts_do_not_depend_on_what_the_player_cannot_know():
    game, policy = es.Game.new("knight", seed=4, content=small_game()), find_policy("regular")
    game.step(game.actions()[0])

    def wins(start, redeals):
        rollouts, mind = allocate(Rollouts), policy.mind(small_game(), start.record.setup)
        rollouts.count, rollouts.code, rollouts.redeals = 60, game.actions()[0].code, redeals
        compiled(roll_out)(start.record, small_game().rules, mind, as_argument(policy.function), rollouts)
        return first(rollouts.won, 60)

    assert wins(game, True) == wins(game.redealt(9), True)
    assert wins(game, False) != wins(game.redealt(9), False)


def test_a_stored_run_is_reviewed_at_its_own_level_and_as_its_save_is(tmp_path):
    results = es.sweep(out=tmp_path / "out", content=small_game(), runs=2, policies="novice", report=False, **FIXED)
    run_id, words = results.runs.collect()["run_id"][0], ("--runs", 400, "--no-adapt", "--json")
    stored = echospire("review", results.folder, run_id, *words).json
    save = es.replay(results, run_id).save()
    label = json.dumps({"format": 1, "plan": {}})
    for name, text in {"own.json": json.dumps(json.loads(save), indent=1), "terminal.save": f"{label}\n{save}"}.items():
        (tmp_path / name).write_text(text)
        assert (
            echospire("review", tmp_path / name, "--level", "novice", "--content", results.folder, *words).json
            == stored
        )
    assert stored["level"] == "novice"


def test_the_page_draws_its_chart_and_keeps_names_as_text(blundered, browser, tmp_path):
    es.review(blundered, runs=2000, out=(file := tmp_path / "review.html"), **FIXED)
    with opened_page(browser, file.as_uri(), lambda url: url == file.as_uri()) as page:
        page.locator("#chance .scatterlayer .trace").nth(1).wait_for(state="attached")
        assert MARKUP in page.locator("h4").first.text_content()


def test_bad_input_is_named_and_no_file_is_overwritten(tmp_path):
    (save := tmp_path / "run.json").write_text("{}")
    for words, message in [
        ([tmp_path], "needs the id of a run"),
        ([save], f"{save}: is not the text of Game.save()"),
        ([tmp_path / "gone.save"], "cannot be read"),
        ([save, "--out", save], "ends in .html"),
        ([save, "--level", "export"], "Did you mean 'expert'"),
    ]:
        ran = echospire("review", *words)
        assert (ran.code, message in ran.err) == (2, True), ran.err
    assert save.read_text() == "{}"
