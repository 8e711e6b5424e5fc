"""Goes through each list of effects in each of its contexts: its trigger, its effects, their formulas and options."""

from dataclasses import dataclass, replace

from echospire_sim.core.groups import CARD_READS, CARD_VERBS
from echospire_sim.core.vocabulary import Keyword, Read, Selection, Verb
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.plans.effects import EffectPlan, PlayPlan
from echospire_sim.ruleset.plans.formulas import Expression, Operation, readings
from echospire_sim.ruleset.plans.requirements import all_of
from echospire_sim.ruleset.schema.verbs import VERBS
from echospire_sim.ruleset.warnings.card_effects import CurrentCard, card_after, ends_unused, first_card
from echospire_sim.ruleset.warnings.effect_lists import EffectList, EntryParts, nested, written_at
from echospire_sim.ruleset.warnings.effects import useless_effect
from echospire_sim.ruleset.warnings.facts import PackFacts
from echospire_sim.ruleset.warnings.formulas import FormulaChecker
from echospire_sim.ruleset.warnings.log import WarningLog

NEVER_HOLDS = "can never hold. Correct it, or remove what it guards."
RETAIN_WINS = "retain keeps the card in the hand, so fleeting never exhausts it. Remove one of them."


def check_lists(facts: PackFacts, entry: EntryParts, log: WarningLog) -> None:
    is_signed = entry.id in facts.pack.statuses and facts.status(entry.id).stacks[0] < 0
    for effects in entry.lists:
        if effects.trigger:
            for holder in facts.listeners(effects):
                reason = facts.why_never_fires(entry, holder, effects.trigger)
                log.add(effects.path[:-1], reason and f"{written_at(facts.pack, effects.path[:-1]).when} {reason}")
        for context in facts.contexts(effects):
            _ListCheck(effects, FormulaChecker(facts, context, effects.when, is_signed=is_signed), log).run()
    kept = {row.path for row in entry.rows}
    for row in entry.switched_off:
        if row.path not in kept:
            name = "if" if row.condition == 0 else "times" if row.times == 0 else "amount"
            log.add(row.path, f"never happens, since its '{name}' is 0. Give it another number, or remove it.")


def check_condition(checker: FormulaChecker, condition: Expression) -> str | None:
    return checker.always_zero(condition) or (None if checker.can_hold(condition) else NEVER_HOLDS)


@dataclass
class _ListCheck:
    effects: EffectList
    checker: FormulaChecker
    log: WarningLog

    def run(self) -> None:
        effects, resolved = self.effects, self.checker.facts.index.resolved
        owner, card = effects.path[:-1], first_card(effects)
        if effects.trigger and (*owner, "if") in resolved.formulas:
            condition = resolved.formulas[*owner, "if"][effects.version]
            self.log.add((*owner, "if"), check_condition(self._with(card), condition))
        elif owner in resolved.plays:
            # A card's requirement is asked without the card.
            self._requirement(resolved.plays[owner][effects.version], CurrentCard())
        self._rows(effects.rows, card)

    def _with(self, card: CurrentCard) -> FormulaChecker:
        return replace(self.checker, has_card=True) if card.piles else self.checker

    def _requirement(self, play: PlayPlan, card: CurrentCard) -> None:
        if play.requires == play.needs == 1:
            return
        checker = self._with(card)
        reason = check_condition(checker, play.requires)
        self.log.add((*play.path, "requires"), reason)
        if not reason and play.needs != 1:
            closed = "is never open, since no hero can both meet its requirement and pay for it. Ask for less."
            self.log.add(play.path, None if checker.can_hold(all_of(play.requires, play.needs)) else closed)

    def _rows(self, rows: list[EffectPlan], card: CurrentCard) -> None:
        facts, context = self.checker.facts, self.checker.context
        for position, row in enumerate(rows):
            if not row.implied:
                if not self.log.works(row.path):
                    is_read = _is_read(row, rows[position + 1 :])
                    self.log.add(row.path, useless_effect(facts, self.effects, row, context, card, is_read))
                self._formulas(row, card)
                if row.verb in CARD_VERBS or row.verb == Verb.CREATE:
                    self._card_fields(row)
            for option in row.options:
                self._requirement(option, card)
                self._rows(option.rows, card)
            card = card_after(card, row)

    def _formulas(self, row: EffectPlan, card: CurrentCard) -> None:
        formulas = {"if": row.condition, "times": row.times, "amount": row.amount, "only": row.only}
        for name, formula in (formulas | ({} if row.word in ("scan", "reorder") else {"look": row.look})).items():
            path: KeyPath = (*row.path, name)
            is_written = path in self.checker.facts.index.resolved.formulas
            if not is_written or self.log.works(path):
                continue
            checker = replace(self.checker, has_card=True) if name == "only" else self._with(card)
            if name in ("if", "only"):
                self.log.add(path, check_condition(checker, formula))
            else:
                self.log.add(path, checker.always_zero(formula) or self._never_positive(row, name, formula, checker))

    def _never_positive(self, row: EffectPlan, name: str, formula: Expression, checker: FormulaChecker) -> str | None:
        if isinstance(formula, int) and formula > 0:
            return None
        # Strength and a splice add to a hit of 0, and a Block bonus to a card's.
        is_raised = row.attack or (self.effects.entry.kind == "cards" and row.verb in (Verb.DAMAGE, Verb.BLOCK))
        takes_any = is_raised or row.verb in (Verb.SET_HP, Verb.BASE_ENERGY) or VERBS[row.word].signed or row.on_card
        takes_any = takes_any and not self._needs_stacks(row)
        if (name == "amount" and takes_any) or checker.can_hold(Operation(">", formula, 0)):
            return None
        return f"is never above 0, so '{row.word}' does nothing. Correct it, or remove the effect."

    def _needs_stacks(self, row: EffectPlan) -> bool:
        return row.verb == Verb.STATUS and self.checker.facts.status(row.subject_id).entry.written.min in (None, 0)

    def _card_fields(self, row: EffectPlan) -> None:
        add, both = self.log.add, Keyword.RETAIN | Keyword.FLEETING
        if row.grant & both == both:
            add((*row.path, "grant"), RETAIN_WINS)
        elif row.surcharge or row.grant:
            add((*row.path, "cost" if row.surcharge else "grant"), ends_unused(row, self.checker.context))
        if row.selection == Selection.ALL and written_at(self.checker.facts.pack, row.path).amount is not None:
            add((*row.path, "cards"), "'all' takes every card, whatever the 'amount'. Remove one, or write 'random'.")


def _is_read(row: EffectPlan, later: list[EffectPlan]) -> bool:
    """Whether a later effect uses this one's result, or the card that it picks or makes."""
    if row.save and any(_reads(other, Read.SAVED) for other in nested(later) if not other.implied):
        return True
    if row.verb not in CARD_VERBS and row.verb != Verb.CREATE:
        return False
    return any(other.selection == Selection.IT or _reads(other, *CARD_READS) for other in nested(later))


def _reads(row: EffectPlan, *reads: Read) -> bool:
    formulas = [row.amount, row.times, row.condition, row.look, row.only, *(one.requires for one in row.options)]
    return any(seen.read in reads for formula in formulas for seen in readings(formula))
