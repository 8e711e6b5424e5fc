from collections import Counter
from functools import cache

import pytest

from echospire_policies.registry import find_policy
from echospire_sim.ruleset.content import load_content
from echospire_sim.studies.golden.prober import Prober
from echospire_sim.studies.golden.runs import GoldenRun, place_of_line, plan_runs, play_run, run_lines
from kits.fights import frozen_pack

POLICY = find_policy("heuristic")
RUN = GoldenRun(class_id="anchor", faction_id="valerii", seed="1")


@cache
def first_plan(content):
    return plan_runs(content, content, POLICY, ())


@pytest.mark.parametrize("pack", [load_content, frozen_pack])
def test_a_hundred_runs_cover_pairs_quests_and_difficulties_and_half_win(pack):
    content = pack()
    runs = first_plan(content)
    assert len({run.name for run in runs}) == 100
    assert {(run.class_id, run.faction_id) for run in runs} == set(content.pairs())
    assert {run.quest for run in runs} == content.pack.quests.keys()
    assert sorted(Counter(run.difficulty for run in runs).values()) == [33, 33, 34]
    assert len(set(Counter(content.pack.quests[run.quest].mode for run in runs).values())) == 1
    assert 45 <= sum(play_run(content, POLICY, run).outcome == "win" for run in runs) <= 55


def test_seeds_are_kept_until_too_few_win():
    content = frozen_pack()
    runs = first_plan(content)
    nudged, harder = (content.changed(changes={"quests.rift_run.realms.0.damage_percent": n}) for n in (102, 450))
    assert plan_runs(nudged, nudged, POLICY, runs) == runs

    def wins(some):
        return sum(play_run(harder, POLICY, run).outcome == "win" for run in some)

    assert wins(runs) < 35 <= wins(plan_runs(harder, harder, POLICY, runs))


def test_the_fixtures_change_no_run():
    content = load_content()
    plain, probed = (play_run(one, POLICY, RUN).summary() for one in (content, Prober(content).content))
    assert plain | {"seconds": 0} == probed | {"seconds": 0}


def test_the_place_of_a_line_is_the_node_the_turn_and_the_choice_before_it():
    events = play_run(frozen_pack(), POLICY, RUN).events
    lines = [line.strip() for line in run_lines(events)]
    fight = next(number for number, line in enumerate(lines) if line.startswith("Node 4,"))
    turn = next(number for number in range(fight, len(lines)) if lines[number].startswith("Turn 2:"))
    choice = next(number for number in range(turn, len(lines)) if lines[number].startswith("> "))
    node = [line for line in lines[:turn] if line.startswith("Node ")][-1].split(",")[0].lower()
    assert place_of_line(events, choice + 1)[:3] == (node, 2, choice)
    assert place_of_line(events, fight + 1)[:2] == ("node 4", None)
    assert place_of_line(events, 0)[:3] == ("the start", None, None)
