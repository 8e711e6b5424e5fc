"""The second game's workload, on three of its fights, with a script standing in for the driver."""

import json
import math
import sys

import pytest
import yaml

from echospire_sim.devtools.bench import command, second_game
from echospire_sim.devtools.bench.timing import BenchRun
from kits.interfaces.cli import echospire
from kits.interfaces.service import forked_command

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="bench pins processes")

PACKS = second_game.PACKS
FIGHTS = yaml.safe_load((PACKS / "peer_fights.yaml").read_text())
# By the hero's HP, which is how the stand-in tells them apart. The peer has a fault in the last.
CHOSEN = {20: "starter", 6: "ticks", 40: "idle_upgrades"}
QUICK_FIGHTS = second_game.FIGHTS // 100


@pytest.fixture(autouse=True)
def packs(tmp_path, monkeypatch):
    for name in ("peer", "peer_names.yaml"):
        (tmp_path / name).symlink_to(PACKS / name)
    (tmp_path / "peer_fights.yaml").write_text(json.dumps({name: FIGHTS[name] for name in CHOSEN.values()}))
    monkeypatch.setattr(second_game, "PACKS", tmp_path)
    monkeypatch.setattr(BenchRun, "echospire", lambda bench, *words, **_: bench.run(forked_command(*words)))
    # What those commands are forked from has compiled everything.
    monkeypatch.setattr(command, "compile_first", lambda run: None)
    return tmp_path


def reply(name, figures="peer", **changes):
    means = (mean for mean, _ in FIGHTS[name][figures].values())
    outcomes = dict(zip(("win_rate", "mean_hp_lost", "mean_turns"), means, strict=True))
    return json.dumps({"seconds": 1e-4} | outcomes | changes)


def stand_in(folder, **replies):
    cases = "".join(f"{hp}) echo '{replies.get(name, reply(name))}';;\n" for hp, name in CHOSEN.items())
    file = folder / "my driver"
    file.write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" > "{folder}/words_$3"\ncase $3 in\n{cases}esac\n')
    file.chmod(0o755)
    return file


def bench(*words):
    return echospire("bench", "--only", "second_game", "--json", *words)


def by_name(ran):
    return {(figure["work"], figure["unit"]): figure for figure in ran.json["figures"]}


def test_the_multiples_are_summed_up_and_judged(packs, monkeypatch):
    monkeypatch.setattr(second_game, "FIGHTS", QUICK_FIGHTS)
    found = by_name(bench("--peer-driver", stand_in(packs, ticks=reply("ticks", seconds=1e-7))))
    ours, multiples = (
        {name: found[f"Second game: {name}", unit]["median"] for name in CHOSEN.values()}
        for unit in ("fights/s", "x peer")
    )
    assert multiples["starter"] == pytest.approx(ours["starter"] * 1e-4 / QUICK_FIGHTS)
    mean, lowest = (found[f"Second game, {work}", "x peer"] for work in ("geometric mean", "lowest multiple: ticks"))
    assert (mean["median"], mean["at_least"]) == (pytest.approx(math.prod(multiples.values()) ** (1 / 3)), 2)
    assert (lowest["median"], lowest["at_least"], lowest["met"]) == (multiples["ticks"], 1.5, False)


def test_the_driver_is_given_each_fight_in_the_peers_names(packs):
    assert bench("--quick", "--peer-driver", stand_in(packs)).code == 0
    ticks, idle = ((packs / f"words_{hp}").read_text().splitlines() for hp in (6, 40))
    count, seed, *hero, deck, relics, potions = ticks
    assert (int(count), hero) == (QUICK_FIGHTS, ["6", "80", "RED_LOUSE,GREEN_LOUSE,RED_LOUSE"])
    assert deck.split(",")[5:8] == ["DEFEND_RED", "ANGER", "ANGER+"]
    assert (relics, potions) == ("VAJRA,STRIKE_DUMMY", "FIRE_POTION")
    assert idle[6:] == ["", ""]
    assert idle[1] != seed


def test_without_a_driver_there_are_only_rates():
    found = by_name(bench("--quick"))
    assert {unit for _, unit in found} == {"fights/s"}
    assert ("Second game, geometric mean", "fights/s") in found


@pytest.mark.parametrize(
    ("name", "printed", "message"),
    [
        ("starter", reply("starter", win_rate=0.84), "'starter' as the peer does: win_rate is 0.8400, where 0.8823"),
        ("starter", reply("starter", mean_hp_lost=7.3), "mean_hp_lost is 7.3000"),
        ("starter", reply("starter", mean_turns=math.nan), "mean_turns is nan"),
        ("idle_upgrades", reply("idle_upgrades", "corrected"), "'idle_upgrades' as the peer does"),
        ("starter", reply("starter", seconds=0), "reported 0 seconds"),
        ("starter", reply("starter", seconds=900), "reported 900 seconds"),
        ("starter", "hello", "must print one JSON object"),
        ("starter", "[]", "must print one JSON object"),
        ("starter", '{"seconds": 1}', "must print one JSON object"),
    ],
)
def test_a_wrong_driver_gives_no_ratio(packs, name, printed, message):
    ran = bench("--quick", "--peer-driver", stand_in(packs, **{name: printed}))
    assert (ran.code, "x peer" in ran.out) == (2, False)
    assert message in ran.err


def test_our_own_outcomes_are_checked_too(packs):
    (packs / "peer_fights.yaml").write_text(
        json.dumps({"starter": FIGHTS["starter"] | {"peer": FIGHTS["crab"]["peer"]}})
    )
    ran = bench("--quick")
    assert ran.code == 1
    assert "'starter' no longer plays as it does on the peer" in ran.err


def test_a_driver_must_be_a_program(packs):
    ran = bench("--peer-driver", packs / "peer_fights.yaml")
    assert ran.code == 2
    assert "--peer-driver" in ran.err
    assert "not a program" in ran.err


def test_an_installed_package_says_where_the_second_game_is(packs, caplog):
    (packs / "peer_fights.yaml").unlink()
    ran = bench("--quick")
    assert (ran.code, ran.json["figures"]) == (0, [])
    assert "Run bench from a checkout" in caplog.text
