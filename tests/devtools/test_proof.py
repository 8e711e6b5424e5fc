import json
import tempfile

from echospire_sim.devtools.prove.known_answers import search
from kits.fights import PACK, frozen_pack
from kits.interfaces.cli import echospire
from kits.planted import HARDER, anchor_only
from kits.servers.processes import only_in_ci

CONTENT = ["--content", PACK, *(word for path, value in HARDER.items() for word in ("--set", f"{path}={value}"))]


def test_search_finds_the_nearest_whole_number():
    assert search(lambda number: number**2, 1700, 8, 128) == 41


@only_in_ci
def test_a_small_proof_measures_everything_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    ran = echospire("prove", *CONTENT, "--repeats", 1, "--runs", 20, "--intervals", 16, "--json")
    proof = json.loads(ran.out)
    checks = {check["id"]: check for check in proof["checks"]}
    assert len(checks) == 17
    assert (ran.code, proof["passed"]) == (1, False)
    # So few runs can find little, but must still raise no false alarm.
    assert all(checks[name]["passed"] for name in ("late_card", "alike", "no_change", "coverage_card_effects"))
    late = checks["late_card"]["figures"]
    assert late["win_rate_held"] > late["win_rate_not_held"] + 0.1
    assert list(tmp_path.iterdir()) == []


def test_one_part_prints_its_rows():
    ran = echospire("prove", *CONTENT, "--part", "compare", *anchor_only(frozen_pack()), "--runs", 10)
    assert (ran.code, ran.out.count("\n| "), "0 of 18 runs flipped" in ran.out) == (0, 2, True)


def test_an_unknown_part_is_refused():
    ran = echospire("prove", "--part", "coverge")
    assert (ran.code, "Did you mean 'coverage'" in ran.err) == (2, True)
