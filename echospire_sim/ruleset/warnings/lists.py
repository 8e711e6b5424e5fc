"""Goes through each list of effects on each of its occasions: its trigger, its effects, their formulas and options."""

from dataclasses import dataclass, replace

from echospire_sim.core.groups import CARD_READS, CARD_VERBS
from echospire_sim.core.vocabulary import Keyword, Read, Selection, Verb
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.plans.effects import EffectPlan, PlayPlan
from echospire_sim.ruleset.plans.formulas import Expression, Operation, readings
from echospire_sim.ruleset.plans.requirements import all_of
from echospire_sim.ruleset.schema.verbs import VERBS
from echospire_sim.ruleset.warnings.card_effects import It, ends_unused, first_it, next_it
from echospire_sim.ruleset.warnings.effect_lists import EffectList, nested, written_at
from echospire_sim.ruleset.warnings.effects import idle_effect
from echospire_sim.ruleset.warnings.flow import Flow
from echospire_sim.ruleset.warnings.readings import FormulaContext
from echospire_sim.ruleset.warnings.verdicts import Verdicts

NEVER_HOLDS = "can never hold. Correct it, or remove what it guards."
RETAIN_WINS = "retain keeps the card in the hand, so fleeting never exhausts it. Remove one of them."


def check_lists(flow: Flow, verdicts: Verdicts) -> None:
    for effects in flow.lists:
        if effects.when is not None:
            for holder in flow.holders(effects.entry, effects.version):
                reason = flow.deafness(effects.entry, holder, effects.when)
                verdicts.add(effects.path[:-1], reason and f"{effects.when.word} {reason}")
        for occasion in flow.occasions(effects):
            _ListCheck(effects, FormulaContext(flow, occasion, effects.when), verdicts).run()
    kept = {row.path for row in flow.rows}
    for row in flow.catalogue.resolved.switched_off:
        if row.path not in kept:
            name = "if" if row.condition == 0 else "times" if row.times == 0 else "amount"
            verdicts.add(row.path, f"never happens, since its '{name}' is 0. Give it another number, or remove it.")


def judge_condition(setting: FormulaContext, condition: Expression) -> str | None:
    return setting.blank_name(condition) or (None if setting.can_hold(condition) else NEVER_HOLDS)


@dataclass
class _ListCheck:
    effects: EffectList
    setting: FormulaContext
    verdicts: Verdicts

    def run(self) -> None:
        effects, resolved = self.effects, self.setting.flow.catalogue.resolved
        owner, it = effects.path[:-1], first_it(effects)
        if effects.when is not None and (*owner, "if") in resolved.formulas:
            condition = resolved.formulas[*owner, "if"][effects.version]
            self.verdicts.add((*owner, "if"), judge_condition(self._with(it), condition))
        elif owner in resolved.plays:
            # A card's requirement is asked without the card.
            self._requirement(resolved.plays[owner][effects.version], It())
        self._rows(effects.rows, it)

    def _with(self, it: It) -> FormulaContext:
        return replace(self.setting, has_card=bool(it.piles))

    def _requirement(self, play: PlayPlan, it: It) -> None:
        if play.requires == play.needs == 1:
            return
        setting = self._with(it)
        reason = judge_condition(setting, play.requires)
        self.verdicts.add((*play.path, "requires"), reason)
        if not reason and play.needs != 1:
            closed = "is never open, since no hero can both meet its requirement and pay for it. Ask for less."
            self.verdicts.add(play.path, None if setting.can_hold(all_of(play.requires, play.needs)) else closed)

    def _rows(self, rows: list[EffectPlan], it: It) -> None:
        flow, occasion = self.setting.flow, self.setting.occasion
        for position, row in enumerate(rows):
            if not row.implied:
                if not self.verdicts.works(row.path):
                    is_read = _is_read(row, rows[position + 1 :])
                    self.verdicts.add(row.path, idle_effect(flow, self.effects, row, occasion, it, is_read))
                self._formulas(row, it)
                if row.verb in CARD_VERBS or row.verb == Verb.CREATE:
                    self._card_fields(row)
            for option in row.options:
                self._requirement(option, it)
                self._rows(option.rows, it)
            it = next_it(it, row)

    def _formulas(self, row: EffectPlan, it: It) -> None:
        formulas = {"if": row.condition, "times": row.times, "amount": row.amount, "only": row.only}
        for name, formula in (formulas | ({} if row.word in ("scan", "reorder") else {"look": row.look})).items():
            path: KeyPath = (*row.path, name)
            is_written = path in self.setting.flow.catalogue.resolved.formulas
            if not is_written or self.verdicts.works(path):
                continue
            setting = replace(self.setting, has_card=True) if name == "only" else self._with(it)
            if name in ("if", "only"):
                self.verdicts.add(path, judge_condition(setting, formula))
            else:
                self.verdicts.add(
                    path, setting.blank_name(formula) or self._never_positive(row, name, formula, setting)
                )

    def _never_positive(self, row: EffectPlan, name: str, formula: Expression, setting: FormulaContext) -> str | None:
        if isinstance(formula, int) and formula > 0:
            return None
        # Strength and a splice add to a hit of 0, and a Block bonus to a card's.
        is_raised = row.attack or (self.effects.entry.kind == "cards" and row.verb in (Verb.DAMAGE, Verb.BLOCK))
        takes_any = is_raised or row.verb in (Verb.SET_HP, Verb.BASE_ENERGY) or VERBS[row.word].signed
        if (name == "amount" and takes_any and row.verb != Verb.AURA) or setting.can_hold(Operation(">", formula, 0)):
            return None
        return f"is never above 0, so '{row.word}' does nothing. Correct it, or remove the effect."

    def _card_fields(self, row: EffectPlan) -> None:
        add, both = self.verdicts.add, Keyword.RETAIN | Keyword.FLEETING
        if row.grant & both == both:
            add((*row.path, "grant"), RETAIN_WINS)
        elif row.surcharge or row.grant:
            add((*row.path, "cost" if row.surcharge else "grant"), ends_unused(row, self.setting.occasion))
        if row.selection == Selection.ALL and written_at(self.setting.flow.pack, row.path).amount is not None:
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
