import yaml

from echospire_policies.mind import Weight
from echospire_policies.weight_files import base_weights, weights_record
from echospire_sim.devtools import fit
from kits.fights import PACK, frozen_pack
from kits.interfaces.cli import echospire


def test_a_generation_gives_the_same_loadable_weights_on_one_worker_and_two(tmp_path, monkeypatch):
    monkeypatch.setattr(fit, "RUNS_PER_SIDE", 2)
    pack = frozen_pack().pack
    bans = {"bans": [key for key in pack.classes if key != "anchor"]}
    (tmp_path / "anchor.yaml").write_text(yaml.safe_dump({"factions": dict.fromkeys(pack.factions, bans)}))
    words = ("fit", "--content", PACK, "--patch", tmp_path / "anchor.yaml", "--generations", 1, "--json")
    one, two = (echospire(*words, "--workers", n, "--out", tmp_path / f"{n}.yaml").json["weights"] for n in (1, 2))
    assert yaml.safe_load((tmp_path / "1.yaml").read_text()) == one == two
    assert list(one) == ["density"]
    fitted, start = one["density"], base_weights("heuristic")
    assert fitted != start
    assert all(fitted[part][word] * weight >= 0 for part in start for word, weight in start[part].items())
    assert weights_record(fitted).general[Weight.HP] == fitted["knobs"]["hp"]
