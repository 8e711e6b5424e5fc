"""Names whatever a new word of the vocabulary still lacks."""

from string import Formatter

from echospire_policies.scripted.compiler import NAMES
from echospire_sim.core.vocabulary import Counter, EventKind, Quantity, Read, Trigger, Verb
from echospire_sim.game.events import SHAPES
from echospire_sim.ruleset.compile.rules_text import PHRASES
from echospire_sim.ruleset.schema.effects import Effect
from echospire_sim.ruleset.schema.formula_names import BODY_NAMES, GAME_NAMES
from echospire_sim.ruleset.schema.modifiers import QUANTITIES
from echospire_sim.ruleset.schema.triggers import TRIGGERS
from echospire_sim.ruleset.schema.verbs import VERBS

# Made by the compiler, and not written by a designer.
IMPLIED_VERBS = {Verb.CARD_STATUS}
IMPLIED_READS = {Read.CONSTANT, Read.POPPED, Read.SAVED, Read.AURA, Read.COPIES, Read.STATUS, Read.COUNTED}
# Made from a pack's own tags, statuses and moves, or by `count`.
IMPLIED_READS |= {
    Read.CARD_TAG,
    Read.CARD_STATUS,
    Read.CARD_IS_OWN,
    Read.BODY_TAG,
    Read.MINION,
    Read.STREAK,
    Read.SINCE,
}
IMPLIED_READS |= {Read.COUNT_CARDS, Read.COUNT_BODIES}
WORDING = {"who", "at", "ends", "priced", "threat", "arithmetic", "turn", "titled", "verdict"}


def test_every_word_has_all_its_parts():
    readings = [*BODY_NAMES.values(), *GAME_NAMES.values(), *NAMES.values()]
    fields = {field.alias or name for name, field in Effect.model_fields.items()}
    needs = {
        "a verb that designers write": (Verb, {spec.core for spec in VERBS.values()} | IMPLIED_VERBS),
        "a phrase": (VERBS, PHRASES),
        "a spec": (PHRASES, VERBS),
        "a field of Effect": ({name for spec in VERBS.values() for name in spec.takes.split()}, fields),
        "a trigger's spec": (Trigger, TRIGGERS),
        "a quantity's spec": (Quantity, QUANTITIES),
        "a name in formulas": (Read, {reading.read for reading in readings} | IMPLIED_READS),
        "a counter's name": (Counter, {reading.subject for reading in readings if reading.read == Read.THIS_TURN}),
        "a shape": (EventKind, SHAPES),
    }
    assert [
        f"{word!r} lacks {need}" for need, (words, have) in needs.items() for word in words if word not in have
    ] == []


def test_every_transcript_line_uses_only_what_its_event_holds():
    for kind, shape in SHAPES.items():
        used = {name for _, name, _, _ in Formatter().parse(shape.line) if name}
        assert used <= {*shape.fields.split(), *WORDING}, kind


def test_triggers_fit_the_mask_that_holds_them():
    assert len(Trigger) <= 63
