import shutil
from pathlib import Path

import pytest

import echospire_sim as es
from kits.fights import PACK
from kits.interfaces.cli import echospire

SHIPPED = sorted((Path(__file__).parents[2] / "experiments").glob("*.yaml"))
EXPERIMENT = """\
question: Does HP matter?
content: pack
patch: shared.yaml
set: {rules.starting_gold: 50}
classes: anchor
factions: [valerii]
policies: [mine.yaml]
runs: 4
seed: 7
variants:
  plain:
  sharp:
    patch: {cards: {rift_strike: {cost: 0}}}
    set: {cards.rift_strike.values.damage: 9}
grid:
  classes.anchor.hp: [40, 80]
"""


@pytest.fixture
def file(tmp_path):
    shutil.copytree(PACK, tmp_path / "pack")
    (tmp_path / "shared.yaml").write_text("rules: {breach_percent: 40}")
    (tmp_path / "mine.yaml").write_text("reward: [{do: done}]")
    (tmp_path / "experiment.yaml").write_text(EXPERIMENT)
    return tmp_path / "experiment.yaml"


def test_each_variant_is_played_at_each_point_of_the_grid(file):
    results = es.sweep(file, out=file.parent / "out", report=False, policies="heuristic")
    swept = results.swept()
    assert swept.select("series", "number", "runs").rows() == [
        (name, hp, 4) for name in ("plain", "sharp") for hp in (40, 80)
    ]
    pack = es.open_results(results.folder).content_of("sharp,classes.anchor.hp=40").pack
    strike, rules = pack.cards["rift_strike"], pack.rules
    assert (strike.cost, strike.values["damage"], rules.breach_percent, rules.starting_gold) == (0, 9, 40, 50)
    firsts = results.sql(
        "SELECT variant, max(hp_start) FROM combats JOIN runs USING (run_id) WHERE combat = 1 GROUP BY 1"
    )
    assert dict(firsts.rows()) == dict(swept.select("variant", "number").rows())
    assert (results.manifest.experiment.seed, results.runs.collect()["seed"].n_unique()) == (7, 4)


def test_options_override_the_file_and_many_variants_share_one_table(file):
    out = file.parent / "out"
    words = "--runs", 2, "--class", "conduit", "--policy", "random", "--set", "rules.starting_gold=1"
    shown = echospire("sweep", file, "--out", out, "--no-report", *words).out
    results = es.open_results(out)
    assert set(results.win_rates().select("class", "policy", "runs").rows()) == {("conduit", "random", 2)}
    assert results.content.pack.rules.starting_gold == 1
    assert (shown.count("win_rate"), shown.count("classes.anchor.hp="), "runs a pair" in shown) == (1, 4, False)
    assert "Does HP matter?" in shown


@pytest.mark.parametrize(
    ("right", "wrong", "line", "message"),
    [
        ("runs: 4", "rnus: 4", 8, "Did you mean 'runs'"),
        ("runs: 4", "runs: 0", 8, "out of range"),
        ("runs: 4", "precision: 5.0", 8, "out of range"),
        ("runs: 4", "tiers: 2", 8, "has no tiers"),
        ("seed: 7", "seed: lucky", 9, "lucky"),
        ("classes: anchor", "classes: ankor", 5, "Did you mean 'anchor'"),
        ("mine.yaml", "heuristik", 7, "Did you mean 'heuristic'"),
        ("starting_gold", "starting_gld", 4, "Did you mean 'starting_gold'"),
        ("{cost: 0}", "{cots: 0}", 13, "Did you mean 'cost'"),
        ("values.damage", "values.damag", 14, "Did you mean 'damage'"),
        ("classes.anchor.hp", "classes.ankor.hp", 16, "Did you mean 'anchor'"),
        ("classes.anchor.hp", "rules.starting_gold", 16, "also under 'set'"),
        ("[40, 80]", "[40, 0]", 16, "0"),
        ("[40, 80]", "[40, 40]", 16, "twice"),
        ("[40, 80]", "40", 16, "list"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(file, right, wrong, line, message):
    file.write_text(EXPERIMENT.replace(right, wrong))
    ran = echospire("sweep", file, "--out", file.parent / "out")
    assert (ran.code, ran.err.startswith(f"{file}:{line}: "), message in ran.err) == (2, True, True), ran.err
    assert not (file.parent / "out").exists()


@pytest.mark.parametrize("shipped", SHIPPED, ids=lambda file: file.stem)
def test_a_shipped_experiment_plays(shipped, tmp_path):
    results = es.sweep(shipped, out=tmp_path, report=False, adapt=False, runs=2, classes="anchor", factions="aethari")
    variants = results.manifest.experiment.variants.values()
    assert results.manifest.experiment.question.endswith("?")
    assert len({variant.content for variant in variants}) == len(variants)
    assert results.overall().height > 1 and set(results.overall()["runs"]) == {2}
