"""The generated tables in docs/content-reference.md say what the code does."""

from pathlib import Path

from echospire_sim.authoring.generate_docs import effect_words, refreshed
from echospire_sim.authoring.reference import glossary
from echospire_sim.ruleset.schema.effects import Effect

PAGE = (Path(__file__).parents[2] / "docs" / "content-reference.md").read_text(encoding="utf-8")


def test_the_reference_is_fresh():
    assert refreshed(PAGE) == PAGE, "Run: python -m echospire_sim.authoring.generate_docs"


def test_the_glossary_explains_every_word():
    assert glossary.EFFECT_FIELDS.keys() == {field.alias or name for name, field in Effect.model_fields.items()}
    assert glossary.TARGETS.keys() == set(effect_words("to"))
    assert glossary.PILES.keys() == set(effect_words("into"))
