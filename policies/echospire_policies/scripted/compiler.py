"""Compiles a script against a pack: its formulas join the pack's, and its rules go into a `Script`."""

import threading
from dataclasses import replace

from echospire_policies.mind import MAX_SCRIPT_IDS, MAX_SCRIPT_RULES, Script
from echospire_policies.scripted import ActionFact
from echospire_policies.scripted.schema import SECTIONS, Rule, ScriptFile
from echospire_policies.weight_files import OTHER_NAMES
from echospire_sim.core.tables import Span
from echospire_sim.core.vocabulary import Ability, Act, Gain, ItemKind, NodeKind, Rarity, Read, Splice
from echospire_sim.errors import InputError, InputProblem, KeyPath, typed_id, unknown
from echospire_sim.files.yaml_documents import Document, parse_yaml
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.plans.formulas import Expression, combine, has_roll
from echospire_sim.ruleset.plans.requirements import all_of
from echospire_sim.ruleset.plans.scope import Scope
from echospire_sim.ruleset.schema.fields import validated
from echospire_sim.ruleset.schema.formula_names import Reading

_OF_THE_ACTION = [*Gain, *(hint for hint in ActionFact if hint not in (ActionFact.INCOMING, ActionFact.SUBJECT))]
NAMES = {f"action.{hint.word}": Reading(Read.HINT, "", hint) for hint in _OF_THE_ACTION}
NAMES |= {f"action.{other}": NAMES[f"action.{word}"] for other, word in OTHER_NAMES.items() if word in Gain.words()}
NAMES["incoming"] = Reading(Read.HINT, "", ActionFact.INCOMING)
_WARES = (ItemKind.CARD, ItemKind.RELIC, ItemKind.CONSUMABLE)
CONSTANTS = {member.word: int(member) for member in (*Rarity, *_WARES, *Splice)}
_NAMED_KINDS: dict[str, tuple[str, ...]] = dict.fromkeys(("play", "pick", "sell", "splice"), ("cards",))
_NAMED_KINDS |= {"use": ("consumables",), "take": ("cards", "relics", "consumables")}

# Threads share a pack, and compiling appends to its terms. No row that is there changes, so no result does.
_ONE_AT_A_TIME = threading.Lock()


def read_script(text: str, source: str) -> tuple[Document, ScriptFile]:
    document = parse_yaml(text, source)
    return document, validated(ScriptFile, document)


def compile_script(text: str, source: str, content: Content) -> Script:
    document, written = read_script(text, source)
    problems: list[InputProblem] = []
    with _ONE_AT_A_TIME:
        try:
            script = _Compiler(content, problems).compile(written)
        except InputError:
            raise InputError(f"{source}: its formulas are too long in all. Shorten those above 'then' first.") from None
    if problems:
        raise document.error(problems)
    return script


class _Compiler:
    def __init__(self, content: Content, problems: list[InputProblem]) -> None:
        self.content, self.script = content, Script()
        self.rule_count = self.id_count = 0
        index = content.writer.index
        index.problems = problems
        self.scope = Scope(index, (), "", CONSTANTS, saved=NAMES)

    def compile(self, written: ScriptFile) -> Script:
        self.script.defers = written.defers
        for section, (decision, _) in SECTIONS.items():
            first = self.rule_count
            self._branch(section, getattr(written, section), 1, (section,))
            self.script.sections[decision] = Span(first=first, end=self.rule_count)
        return self.script

    def _formula(self, section: str, formula: int | str | None, path: KeyPath) -> Expression:
        expression = replace(self.scope, has_target=section == "fight").formula(formula, path)
        if has_roll(expression):
            self.scope.report(path, "a script cannot roll. Write a formula of what it sees.")
        return expression

    def _branch(self, section: str, rules: list[Rule], given: Expression, path: KeyPath) -> None:
        """A tree becomes a list, in which each rule carries the conditions above it."""
        for number, rule in enumerate(rules):
            at = (*path, number)
            own = self._formula(section, rule.condition, (*at, "if"))
            if not rule.then and not rule.otherwise:
                self._leaf(section, rule, all_of(given, own), at)
            elif rule.do or rule.ids or rule.best is not None:
                self.scope.report(at, "a rule with 'then' or 'else' takes only 'if'. Move the rest under 'then'.")
            else:
                self._branch(section, rule.then, all_of(given, own), (*at, "then"))
                self._branch(section, rule.otherwise, all_of(given, combine("==", own, 0)), (*at, "else"))

    def _leaf(self, section: str, rule: Rule, condition: Expression, path: KeyPath) -> None:
        allowed = SECTIONS[section][1]
        word = rule.do or allowed[0]
        if word not in allowed:
            self.scope.report(
                (*path, "do"), f"'{word}' does not belong under {section}. Write one of: {', '.join(allowed)}."
            )
            return
        if self.rule_count == MAX_SCRIPT_RULES or self.id_count + len(rule.ids) > MAX_SCRIPT_IDS:
            self.scope.report((), f"a script holds at most {MAX_SCRIPT_RULES} rules and {MAX_SCRIPT_IDS:,} ids.")
            return
        written, writer = self.script.rules[self.rule_count], self.content.writer
        self.rule_count += 1
        is_ability = word in Ability.words()
        written.act = Act.ABILITY if is_ability else Act[word.upper()]
        written.ability = Ability[word.upper()] if is_ability else 0
        written.condition = writer.condition(condition)
        if rule.best is not None:
            written.best = writer.formula(self._formula(section, rule.best, (*path, "best")))
        known = self._subjects(section, word) if rule.ids else {}
        if known is None:
            self.scope.report((*path, "ids"), f"'{word}' names nothing, so it takes no ids. Remove them.")
            return
        written.ids = Span(first=self.id_count, end=self.id_count + len(rule.ids))
        for number, member in enumerate(rule.ids):
            if typed_id(member) not in known:
                self.scope.report((*path, "ids", number), unknown("id", member, known))
            self.script.ids[self.id_count] = known.get(typed_id(member), 0)
            self.id_count += 1

    def _subjects(self, section: str, word: str) -> dict[str, int] | None:
        """The ids that an action can name, each with the number that stands for it."""
        if section == "route":
            return {kind.word: int(kind) for kind in NodeKind}
        if word not in _NAMED_KINDS:
            return None
        kinds = ("services",) if section == "sanctuary" else _NAMED_KINDS[word]
        ids = [key for kind in kinds for key in self.content.rows[kind]]
        symbols = self.scope.index.symbols
        return {key: symbols[key] for key in (self.content.option_texts if section == "option" else ids)}
