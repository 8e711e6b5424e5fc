"""Compiles a mini-game, after checking that its board can be won."""

from echospire_sim.core.vocabulary import Riddle
from echospire_sim.errors import unknown
from echospire_sim.ruleset.compile import rules_text as text
from echospire_sim.ruleset.compile.resolve_effects import resolve_effects
from echospire_sim.ruleset.compile.writer import TableWriter, copy_numbers
from echospire_sim.ruleset.plans.scope import Scope
from echospire_sim.ruleset.schema.quests import Minigame

_ONLY_FOR = {"needed": "set", "given": "set", "drift_turns": "set", "patterns": "pattern", "shown": "pattern"}


def compile_minigame(writer: TableWriter, scope: Scope, minigame: Minigame, row: int) -> None:
    index, written = writer.index, writer.rules.minigames[row]
    success = resolve_effects(scope, minigame.success, (*scope.owner, "success"))
    failure = resolve_effects(scope, minigame.failure, (*scope.owner, "failure"))
    writer.texts[scope.owner] = (
        f"Success{' (once a run)' * minigame.once}: {text.rows_text(success) or 'Nothing.'} "
        f"Failure: {text.rows_text(failure) or 'Nothing.'}"
    )
    if problems := _board_problems(minigame):
        for field, message in problems.items():
            scope.report((*scope.owner, field), message)
        return
    copy_numbers(minigame, written)
    written.symbol, written.riddle = index.symbol(scope.prefix, minigame.name), Riddle[minigame.riddle.upper()]
    written.slots, written.once = len(minigame.slots), minigame.once
    written.mistakes = minigame.mistakes or minigame.turns
    written.given = sum(1 << minigame.slots.index(slot) for slot in set(minigame.given))
    written.drift_turns = sum(1 << turn for turn in set(minigame.drift_turns))
    written.success, written.failure = writer.effects(success), writer.effects(failure)
    for number, slot in enumerate(minigame.slots):
        written.slot_symbols[number] = index.symbol(f"{scope.prefix}.{slot}", slot.upper())
    written.pattern_count = len(minigame.patterns)
    for number, (name, offsets) in enumerate(sorted(minigame.patterns.items())):
        written.patterns[number].symbol = index.symbol(f"{scope.prefix}.{name}", name.replace("_", " ").title())
        for step, offset in enumerate(offsets):
            written.patterns[number].offsets[step] = offset


def _board_problems(minigame: Minigame) -> dict[str, str]:
    slots, riddle = minigame.slots, minigame.riddle
    problems = {
        field: f"belongs to a {owner}, and this riddle is a {riddle}. Remove it."
        for field, owner in _ONLY_FOR.items()
        if getattr(minigame, field) and riddle != owner
    }
    if len(set(slots)) < len(slots):
        problems["slots"] = "names a slot twice. Rename one."
    for slot in set(minigame.given) - set(slots):
        problems["given"] = unknown("slot", slot, slots)
    hidden = len(set(slots) - set(minigame.given))
    if riddle == "set" and not 1 <= minigame.needed <= hidden:
        problems["needed"] = f"write how many of the {hidden} hidden slots are right: at least 1."
    if riddle == "set" and not all(2 <= turn <= minigame.turns for turn in minigame.drift_turns):
        problems["drift_turns"] = f"only a wrong tap starts a new turn. Write turns from 2 to {minigame.turns}."
    if riddle == "pattern":
        if not minigame.patterns or any(
            sorted(order) != list(range(len(slots))) for order in minigame.patterns.values()
        ):
            problems["patterns"] = f"give each pattern the offsets 0 to {len(slots) - 1}, each once."
        if not 1 <= minigame.shown < len(slots):
            problems["shown"] = f"write how many steps are shown: from 1 to {len(slots) - 1}."
    return problems
