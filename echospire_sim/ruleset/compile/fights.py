"""Compiles what a hero brings to a fight: statuses, Constructs, cards, relics, consumables and abilities."""

from collections.abc import Iterable
from functools import partial

from echospire_sim.core.limits import NONE
from echospire_sim.core.vocabulary import (
    Aim,
    CardType,
    Charge,
    Keyword,
    Lifetime,
    Mechanic,
    Period,
    Rarity,
    Status,
    Verb,
)
from echospire_sim.errors import unknown
from echospire_sim.ruleset.compile import rules_text as text
from echospire_sim.ruleset.compile.enemies import compile_enemy
from echospire_sim.ruleset.compile.fixed_amounts import disturbance
from echospire_sim.ruleset.compile.resolve_effects import keyword_bits, resolve_effects
from echospire_sim.ruleset.compile.resolve_entries import resolve_aura, resolve_play
from echospire_sim.ruleset.compile.reuse import EntryCompiler, Steps
from echospire_sim.ruleset.compile.writer import TableWriter
from echospire_sim.ruleset.plans.effects import EffectPlan
from echospire_sim.ruleset.plans.scope import Actor, Scope
from echospire_sim.ruleset.schema import entries as schema
from echospire_sim.ruleset.schema.common import Active, Valued
from echospire_sim.ruleset.schema.formula_names import BODY_NAMES
from echospire_sim.ruleset.schema.quests import Environment


class FightCompiler:
    def __init__(self, writer: TableWriter) -> None:
        self.writer, self.texts = writer, writer.texts
        self.index, self.rules = writer.index, writer.rules

    def compile(self, entries: EntryCompiler) -> None:
        """In an order that lets each summary see what it refers to."""
        pack, rows = self.index.pack, self.index.rows
        self.writer.summariser.scars = {rows["cards"][key] for key, card in pack.cards.items() if card.type == "scar"}
        steps: Steps = {
            "statuses": self._status,
            "constructs": self._construct,
            "cards": self._card,
            "relics": self._relic,
            "environments": self._environment,
            "consumables": self._consumable,
            "enemies": partial(compile_enemy, self.writer),
            "classes": self._hero_class,
            "factions": self._faction,
        }
        entries.each(steps, in_fight=True)

    def _status(self, scope: Scope, status: schema.CustomStatus, row: int) -> None:
        if scope.prefix in BODY_NAMES:
            clash = "a built-in status" if scope.prefix in Status.words() else "a name in formulas"
            scope.report(scope.owner, f"'{scope.prefix}' is {clash}. Choose another id.")
        scope = scope.fresh(actor=Actor.HOLDER, has_stacks=True)
        plan = resolve_aura(scope, status, status.name, Lifetime[status.lasts.upper()])
        self.writer.summariser.auras[row] = plan
        self.writer.aura(row, plan)
        self.texts[scope.owner] = text.aura_text(plan, with_lifetime=True)

    def _explained(self, status_rows: Iterable[EffectPlan]) -> list[str]:
        """A note in brackets for each status that these rows give."""
        texts = {row.subject_name: self.texts.get(("statuses", row.subject_id)) for row in status_rows}
        return [f"({name}: {meaning})" for name, meaning in texts.items() if meaning]

    def _upgraded(self, scope: Scope, upgrade: schema.NewValues | None) -> Scope:
        upgrade = upgrade or schema.NewValues.model_validate({})
        changes = upgrade.model_extra or {}
        for name in sorted(changes.keys() - scope.values.keys()):
            known = [*scope.values, *type(upgrade).model_fields]
            scope.report((*scope.owner, "upgrade", name), unknown("value", name, known))
        return scope.fresh(values=scope.values | changes, upgraded=True)

    def _construct(self, base: Scope, construct: schema.Construct, first_row: int) -> None:
        base = base.fresh(actor=Actor.CONSTRUCT, has_target=False)
        for row, scope in enumerate([base, self._upgraded(base, construct.upgrade)], first_row):
            unit = self.rules.units[row]
            effects = resolve_effects(scope, construct.effects, (*scope.owner, "effects"))
            aura = resolve_aura(scope, construct, construct.name, Lifetime.COMBAT)
            self.writer.summariser.constructs[row] = effects, aura, construct.guard
            unit.hp = (scope.upgraded and construct.upgrade and construct.upgrade.hp) or construct.hp
            unit.symbol = self.index.symbol(scope.prefix, construct.name)
            unit.effects, unit.trait = self.writer.effects(effects), self.writer.own_aura(aura)
            unit.slots, unit.guard = construct.slots, construct.guard
            unit.fires_last, unit.disturbance = construct.fires == "purge", disturbance(effects)
            unit.tags = self.index.tag_bits(construct.tags)
            fires = f"Each {construct.fires.title()} phase: {text.rows_text(effects)}" if effects else ""
            size = f", {construct.slots} slots" if construct.slots > 1 else ""
            path = (*scope.owner, "upgrade") if scope.upgraded else scope.owner
            self.writer.short_texts[path] = text.joined("Intercept." * construct.guard, fires, text.aura_text(aura))
            self.texts[path] = text.joined(f"{unit.hp} HP{size}.", self.writer.short_texts[path])

    def _card(self, scope: Scope, card: schema.Card, row: int) -> None:
        scope = scope.fresh(attacks=card.type == "attack")
        if card.type != "power" and (card.triggers or card.modifiers):
            scope.report(scope.owner, "only a Power has triggers or modifiers. Give this card a status instead.")
        for name in sorted(card.values.keys() & schema.CardUpgrade.model_fields.keys()):
            scope.report((*scope.owner, "values", name), f"'{name}' is a field of a card. Rename this value.")
        self._card_version(scope, card, row, card.cost, card.keywords)
        if upgrade := card.upgrade:
            cost = card.cost if upgrade.cost is None else upgrade.cost
            keywords = card.keywords if upgrade.keywords is None else upgrade.keywords
            self._card_version(self._upgraded(scope, upgrade), card, row + 1, cost, keywords)
            self.rules.cards[row].upgrade = row + 1

    def _card_version(self, scope: Scope, card: schema.Card, row: int, cost: int, words: list[str]) -> None:
        plan = resolve_play(scope, card, card.name)
        power = resolve_aura(scope, card, card.name, Lifetime.COMBAT)
        power.per_stack = True
        if (aura := self.writer.own_aura(power, inborn=False)) != NONE:
            plan.rows.append(EffectPlan("status", Verb.AURA, 1, subject=aura, implied=True))
        play = self.rules.cards[row]
        self.writer.play(play, plan)
        play.type, play.rarity = CardType[card.type.upper()], Rarity[card.rarity.upper()]
        play.cost, play.upgrade, play.first_realm = cost, NONE, (card.from_realm or 1) - 1
        deployed = [step for step in plan.rows if step.verb == Verb.DEPLOY]
        play.keywords = (
            keyword_bits(words)
            | Keyword.UNPLAYABLE * (card.type == "scar")
            | (Keyword.ANOMALY | Keyword.EXHAUST) * (card.anomaly is not None)
            | Keyword.UPGRADED * scope.upgraded
            | Keyword.CONDITIONAL * (play.requires != 0 or plan.aim == Aim.CONSTRUCT)
            | Keyword.DEPLOYS * bool(deployed)
        )
        status_rows = list(text.statuses_given(plan.rows, power))
        for construct in filter(None, (self.writer.summariser.constructs.get(step.subject) for step in deployed)):
            status_rows += text.statuses_given(*construct[:2])
        suffix = ("upgrade",) * scope.upgraded
        self.texts[(*scope.owner, *suffix)] = text.joined(
            text.play_text(plan),
            *(f"({self.texts.get(('constructs', step.subject_id, *suffix))})" for step in deployed),
            text.aura_text(power, on_hero=True),
            *self._explained(status_rows),
            text.keyword_text(play.keywords),
        )

    def _relic(self, scope: Scope, relic: schema.Relic, row: int) -> None:
        plan = resolve_aura(scope, relic, relic.name, Lifetime.RUN)
        outside = scope.fresh(in_fight=False, has_target=False)
        on_pickup = resolve_effects(outside, relic.effects, (*scope.owner, "effects"))
        aura = self.writer.aura(row, plan)
        aura.is_relic, aura.rarity = True, Rarity[relic.rarity.upper()]
        aura.on_pickup = self.writer.effects(on_pickup)
        self.writer.summariser.write(aura.summary, on_pickup, plan)
        notes = self._explained(text.statuses_given(on_pickup, plan))
        pickup = f"On pickup: {text.rows_text(on_pickup)}" if on_pickup else ""
        self.texts[scope.owner] = text.joined(pickup, text.aura_text(plan, on_hero=True), *notes)

    def _environment(self, scope: Scope, environment: Environment, row: int) -> None:
        plan = resolve_aura(scope, environment, environment.name, Lifetime.REALM)
        self.writer.aura(row, plan).is_inborn = True
        notes = self._explained(text.statuses_given([], plan))
        self.texts[scope.owner] = text.joined(text.aura_text(plan, on_hero=True), *notes)

    def _consumable(self, scope: Scope, consumable: schema.Consumable, row: int) -> None:
        self._ability(scope, consumable, consumable.name, row)
        self.rules.abilities[row].rarity = Rarity[consumable.rarity.upper()]

    def _ability(self, scope: Scope, active: Active, name: str, row: int, cooldown: int = 0) -> int:
        plan = resolve_play(scope, active, name)
        self.writer.play(self.rules.abilities[row], plan)
        self.rules.abilities[row].cooldown = cooldown
        self.texts[scope.owner] = text.joined(text.play_text(plan), *self._explained(text.statuses_given(plan.rows)))
        return row

    def _part(self, scope: Scope, field: str, part: Valued) -> Scope:
        return Scope(self.index, (*scope.owner, field), f"{scope.prefix}.{field}", part.values)

    def _hero_class(self, scope: Scope, hero: schema.HeroClass, row: int) -> None:
        written = self.rules.classes[row]
        written.hp, written.energy, written.hand_size = hero.hp, hero.energy, hero.hand_size
        written.mechanic = Mechanic[hero.mechanic.upper()]
        written.innate = written.ultimate = NONE
        if innate := hero.innate:
            inner = self._part(scope, "innate", innate)
            written.innate = self._ability(
                inner, innate, innate.name, self.writer.reserve("abilities", 1), innate.cooldown
            )
        if ultimate := hero.ultimate:
            inner = self._part(scope, "ultimate", ultimate)
            written.ultimate = self._ability(inner, ultimate, ultimate.name, self.writer.reserve("abilities", 1))
            written.charge, written.charge_needed = Charge[ultimate.charge.by.upper()], ultimate.charge.needed
            written.charge_period = Period[ultimate.charge.per.upper()]

    def _faction(self, scope: Scope, faction: schema.Faction, row: int) -> None:
        written = self.rules.factions[row]
        written.passive = written.ability = NONE
        if not (passive := faction.passive):
            return
        scope = self._part(scope, "passive", passive)
        aura = resolve_aura(scope, passive, passive.name, Lifetime.RUN)
        written.passive = self.writer.own_aura(aura)
        if passive.effects:
            reserved = self.writer.reserve("abilities", 1)
            written.ability = self._ability(scope, passive, passive.name, reserved, passive.cooldown)
        self.texts[scope.owner] = text.joined(self.texts.get(scope.owner, ""), text.aura_text(aura, on_hero=True))
