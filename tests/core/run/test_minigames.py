import copy

import pytest

from echospire_sim import InputError
from kits.minigames import (
    CASCADE,
    ODDS,
    POWER,
    SOULS,
    STASIS,
    VEINS,
    answer,
    begun,
    fail,
    right_slots,
    solve,
    wrong_slots,
)
from kits.runs import Run, at, course

# As written, it has more turns than wrong slots and cannot be lost.
LOSABLE_POWER = {"minigames": {POWER: {"turns": 2}}}


def slots(run, state):
    return {slot.rpartition(".")[2] for slot, shown in run.view["minigame"]["slots"].items() if shown == state}


def turns_left(run):
    return run.view["minigame"]["turns_left"]


def results(run):
    return [event["won"] for event in run.events("minigame_end")]


@pytest.mark.parametrize(("minigame", "turns"), [(STASIS, 5), (CASCADE, 4), (VEINS, 4), (SOULS, 7), (POWER, 8)])
def test_only_a_wrong_tap_costs_a_turn(minigame, turns):
    run = begun(minigame)
    assert turns_left(run) == turns
    assert turns_left(run.tap(wrong_slots(run)[0])) == turns - 1
    assert turns_left(run.tap(right_slots(run)[0])) == turns - 1


@pytest.mark.parametrize("minigame", [VEINS, SOULS, POWER])
def test_confirmed_and_locked_slots_cannot_be_tapped_and_trying_costs_nothing(minigame):
    run = begun(minigame)
    right, wrong = right_slots(run)[0], wrong_slots(run)[0]
    codes = dict(zip(run.subjects("tap"), (action.code for action in run.game.actions()), strict=True))
    before = run.tap(right, wrong).view
    assert (slots(run, "confirmed") - {"source", "sink"}, slots(run, "locked")) == ({right}, {wrong})
    assert set(run.subjects("tap")) == slots(run, "open") == codes.keys() - {right, wrong}
    for slot in (right, wrong):
        with pytest.raises(InputError, match="not legal"):
            run.game.step(codes[slot])
    assert run.view == before


def test_source_and_sink_are_given_and_order_does_not_matter():
    run = begun(POWER)
    assert slots(run, "confirmed") == {"source", "sink"}
    assert results(run.tap(*reversed(right_slots(run)))) == [True]


def test_a_wrong_pylon_puts_all_back_and_locks_none():
    run = begun(STASIS)
    first, _, third = answer(run.game)
    assert first not in run.tap(first).subjects("tap")
    shown = run.tap(third).view["minigame"]
    assert (shown["position"], len(slots(run, "open"))) == (0, 3)
    assert (shown["found"], shown["ruled_out"]) == ([f"{STASIS}.{first}"], [f"{STASIS}.{third}"])


def test_a_slip_on_a_step_already_found_rules_nothing_out_for_the_next():
    run = begun(STASIS)
    first, second, third = answer(run.game)
    shown = run.tap(first, third, second).view["minigame"]  # `second` is tapped where `first` is due
    assert (shown["found"], shown["ruled_out"]) == ([f"{STASIS}.{first}"], [f"{STASIS}.{third}"])
    assert {answer(run.game.redealt(seed)) for seed in range(8)} == {(first, second, third)}


def test_wrong_guesses_at_a_step_add_up_and_are_forgotten_once_it_is_found():
    run = begun(STASIS)
    first, second, third = answer(run.game)
    assert set(run.tap(second, third).view["minigame"]["ruled_out"]) == {f"{STASIS}.{second}", f"{STASIS}.{third}"}
    assert run.tap(first).view["minigame"]["ruled_out"] == []


def test_a_wrong_node_returns_to_the_first_unknown_one():
    # With four nodes the last cannot be wrong, so this one has five.
    longer = {"slots": list("abcde"), "patterns": {"ascending": [0, 1, 2, 3, 4], "descending": None, "mirror": None}}
    run = at("anchor", minigame=CASCADE, content={"minigames": {CASCADE: longer}})
    steps = answer(run.game)
    assert run.tap(steps[2]).view["minigame"]["position"] == 3
    assert run.tap(steps[4]).view["minigame"]["position"] == 2
    assert slots(run, "confirmed") == set(steps[:2])


@pytest.mark.parametrize(("minigame", "fatal"), [(STASIS, 5), (CASCADE, 4), (VEINS, 2), (SOULS, 2)])
def test_a_game_ends_as_soon_as_it_cannot_be_won_and_no_sooner(minigame, fatal):
    run = begun(minigame)
    for _ in range(fatal - 1):
        run.tap(wrong_slots(run)[0])
    assert results(solve(copy.deepcopy(run))) == [True]
    assert results(run.tap(wrong_slots(run)[0])) == [False]


def test_the_third_turn_loses_a_true_fragment_that_is_not_yet_sealed():
    places = set()
    for seed in range(20):
        run = begun(SOULS, seed)
        sealed, *unsealed = answer(run.game)
        assert run.tap(sealed, wrong_slots(run)[0]).events("drift") == []
        (drift,) = run.tap(wrong_slots(run)[0]).events("drift")
        places.add(unsealed.index(drift["tapped"].rpartition(".")[2]))
    assert places == {0, 1}


@pytest.mark.parametrize("play", [solve, fail])
def test_the_map_opens_when_the_game_ends_either_way(play):
    run = begun(STASIS)
    assert (run.view["map"]["revealed"], len(run.view["map"]["layers"])) == (False, 1)
    view = play(run).view
    assert (view["decision"], view["minigame"]) == ("route", None)
    assert (view["map"]["revealed"], len(view["map"]["layers"])) == (True, 4)


def opening(run):
    """Block, Energy, the hand and the discards."""
    return run.hero.block, run.hero.energy, len(run.hero.hand), len(run.piles.discard)


@pytest.mark.parametrize(
    ("minigame", "play", "first_turn"),
    [
        (STASIS, solve, (10, 3, 5, 0)),
        (CASCADE, solve, (0, 3, 7, 0)),
        (CASCADE, fail, (0, 3, 3, 2)),
        (POWER, solve, (0, 4, 5, 0)),
        (POWER, fail, (0, 3, 4, 0)),
    ],
)
def test_an_outcome_waits_for_the_next_fight_and_changes_only_its_first_turn(minigame, play, first_turn):
    run = play(at("anchor", "sanctuary", "skirmish", "skirmish", minigame=minigame, content=LOSABLE_POWER))
    assert opening(run.pass_through().travel()) == first_turn
    assert opening(run.end_turn())[:3] == (0, 3, 5)
    assert opening(run.win().leave().travel()) == (0, 3, 5, 0)


def test_outcomes_add_up_in_the_order_size_then_draw_then_discard():
    layers = [{"minigame": minigame} for minigame in (CASCADE, CASCADE, POWER, STASIS, STASIS)]
    run = Run(course(*layers, "boss", content=LOSABLE_POWER))
    for play in (fail, solve, fail, solve, solve):
        play(run.travel())
    assert opening(run.travel()) == (20, 3, 4, 2)  # 5 + 2 - 1 drawn, then 2 discarded


@pytest.mark.parametrize(("minigame", "lost"), [(STASIS, 5), (VEINS, 8)])
def test_a_failure_costs_hp_at_once_but_never_the_last(minigame, lost):
    assert (fail(begun(minigame)).hero.hp, solve(begun(minigame)).hero.hp) == (80 - lost, 80)
    for hp in (1, lost):
        run = fail(at("anchor", minigame=minigame, content={"classes": {"tester": {"hp": hp}}}))
        assert (run.hero.hp, run.decision) == (1, "route")


def test_the_shard_raises_damage_for_the_whole_run_and_only_once():
    strong = {"cards": {"rift_strike": {"values": {"damage": 40}}}}
    run = solve(at("anchor", "anchor", "skirmish", minigame=VEINS, content=strong))
    assert results(solve(run.travel())) == [True, True]
    assert run.travel().play("rift_strike").enemy.hp == 54
    assert run.win().leave().travel().play("rift_strike").enemy.hp == 54


def test_echo_recall_is_given_once_a_run_even_if_the_first_is_gone():
    run = solve(at("anchor", "shop", "anchor", minigame=SOULS))
    assert run.deck.count("echo_recall") == 1
    solve(run.travel().act("sell", "echo_recall").leave().travel())
    assert (results(run), run.deck.count("echo_recall")) == ([True, True], 0)


def test_a_loss_does_not_use_up_a_reward_that_comes_once():
    run = fail(at("anchor", "anchor", minigame=VEINS))
    assert solve(run.travel()).hero.statuses == {"shard_augment": 15}


def test_a_purge_removes_one_random_card_that_is_not_a_scar():
    content = course("anchor", "boss", minigame=SOULS, deck={"failed_watch": 8, "rift_strike": 1, "hazard_guard": 1})
    decks = {tuple(fail(Run(content, seed).travel()).deck) for seed in range(12)}
    assert decks == {("failed_watch",) * 8 + (kept,) for kept in ("rift_strike", "hazard_guard")}


def test_anchor_rifts_draw_on_every_mini_game():
    content = course("anchor", "boss", content={"minigames": {key: {"weight": 1} for key in ODDS}})
    assert {Run(content, seed).travel().view["minigame"]["id"] for seed in range(40)} == set(ODDS)


def test_a_transcript_tells_the_game():
    run = begun(VEINS)
    wrong = wrong_slots(run)
    lines = [line.strip() for line in run.tap(*wrong).game.transcript().splitlines()]
    assert lines[2:] == [
        "Echo Shard Distillation, with 4 turns",
        *(f"> tap {slot.upper()}: wrong" for slot in wrong),
        "Echo Shard Distillation is lost",
        "The realm's map is revealed",
        "the hero loses 8 HP to Echo Shard Distillation",
    ]
