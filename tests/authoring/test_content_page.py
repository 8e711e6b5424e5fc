"""docs/content.md says what the code does."""

import re
import shlex
from pathlib import Path

from echospire_sim import load_content
from echospire_sim.authoring.generate_docs import effect_words, refreshed
from echospire_sim.authoring.reference import glossary
from echospire_sim.core.vocabulary import Status
from echospire_sim.ruleset.schema.effects import Effect
from kits.interfaces.cli import echospire

PAGE = (Path(__file__).parents[2] / "docs" / "content.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_reference_is_fresh():
    assert refreshed(PAGE) == PAGE, "Run: python -m echospire_sim.authoring.generate_docs"


def test_the_glossary_explains_every_word():
    assert glossary.EFFECT_FIELDS.keys() == {field.alias or name for name, field in Effect.model_fields.items()}
    assert glossary.TARGETS.keys() == set(effect_words("to"))
    assert glossary.PILES.keys() == set(effect_words("into"))
    assert glossary.STATUSES.keys() == set(Status.words())


def test_the_walk_through_works_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in zip(["card", "boss", "trial", "later", "battery"], blocks("yaml"), strict=True):
        Path(f"{name}.yaml").write_text(text)
    for line in "".join(blocks("sh")).splitlines():
        ran = echospire(*shlex.split(line)[1:])
        assert (ran.code, ran.err) == (int(" diff " in line), ""), line
    (boss,) = echospire("fight", "trial.yaml", "--content", "my_pack", "--json").json["enemies"]
    assert (boss["hp"], boss["statuses"]) == (4, {"strength": 2})
    assert load_content("my_pack", "later.yaml").pack.cards["rivet_storm"].values == {"damage": 4, "hits": 2}
    shown = echospire("content", "diff", "--content", "my_pack", "--set", "cards.rivet_storm.cost=2")
    warning, _ = echospire("content", "check", "--patch", "battery.yaml").out.splitlines(keepends=True)
    assert [shown.out, warning] == blocks("text")
    assert load_content("my_pack").warnings == []
