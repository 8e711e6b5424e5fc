"""Compiles what a hero brings to a fight: statuses, Constructs, cards, relics, consumables and abilities."""

from collections.abc import Iterable
from dataclasses import replace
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
    Verb,
)
from echospire_sim.errors import KeyPath, unknown
from echospire_sim.ruleset.compile import rules_text as text
from echospire_sim.ruleset.compile.enemies import compile_enemy
from echospire_sim.ruleset.compile.fixed_amounts import disturbance
from echospire_sim.ruleset.compile.resolve_effects import keyword_bits, resolve_effects
from echospire_sim.ruleset.compile.resolve_entries import resolve_aura, resolve_play, resolve_triggers
from echospire_sim.ruleset.compile.reuse import EntryCompiler, Steps
from echospire_sim.ruleset.compile.statuses import compile_status
from echospire_sim.ruleset.compile.writer import Deployment, TableWriter
from echospire_sim.ruleset.plans.effects import EffectPlan, PlayPlan, Resolved, TriggerPlan
from echospire_sim.ruleset.plans.formulas import has_roll
from echospire_sim.ruleset.plans.scope import MAX_CARD_TAGS, Actor, Scope
from echospire_sim.ruleset.schema import entries as schema
from echospire_sim.ruleset.schema.common import Active, Valued
from echospire_sim.ruleset.schema.formula_names import GAME_NAMES
from echospire_sim.ruleset.schema.quests import Environment

_CHARGES = {way.word: way for way in Charge if way not in (Charge.NOTHING, Charge.STATUS_GAINED)}


class FightCompiler:
    def __init__(self, writer: TableWriter) -> None:
        self.writer, self.texts = writer, writer.texts
        self.index, self.rules = writer.index, writer.rules

    def compile(self, entries: EntryCompiler) -> None:
        """In an order that lets each text quote what it refers to."""
        steps: Steps = {
            "statuses": partial(compile_status, self.writer),
            "constructs": self._construct,
            "keywords": self._keyword,
            "cards": self._card,
            "relics": self._relic,
            "environments": self._environment,
            "run_rules": self._environment,
            "consumables": self._consumable,
            "enemies": partial(compile_enemy, self.writer),
            "classes": self._hero_class,
            "factions": self._faction,
        }
        entries.each(steps, in_fight=True)
        self._write_slots()

    def _write_slots(self) -> None:
        rules, rows = self.rules, self.index.rows["statuses"]
        for key, slot in self.index.slots.items():
            if self.index.pack.statuses[key].owner == "card":
                rules.card_statuses[slot] = rows[key]
            else:
                rules.slots[slot], rules.slot_count = rows[key], slot + 1
                rules.decaying |= (rules.auras[rows[key]].decay > 0) << slot
        credits = {keyword.credit: key for key, keyword in self.index.pack.keywords.items() if keyword.credit}
        rules.credit = next((rows.get(status, NONE) for status in credits), NONE)
        if len(credits) > 1:
            self.index.report(("keywords", [*credits.values()][1], "credit"), "a pack has one status for credit.")

    def _explained(self, status_rows: Iterable[EffectPlan]) -> list[str]:
        """A note in brackets for each status that these rows give."""
        texts = {
            row.subject_name: self.writer.text(("statuses", row.subject_id))
            for row in status_rows
            if getattr(self.index.entry("statuses", row.subject_id), "reminder", None) is not False
        }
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
            unit.hp = (scope.upgraded and construct.upgrade and construct.upgrade.hp) or construct.hp
            unit.symbol = self.index.symbol(scope.prefix, construct.name)
            unit.effects, unit.trait = self.writer.effects(effects), self.writer.own_aura(aura)
            self.writer.deployments[row] = Deployment([*text.statuses_given(effects, aura)], unit.trait != NONE)
            unit.slots, unit.guard = construct.slots, construct.guard
            unit.fires_last, unit.disturbance = construct.fires == "purge", disturbance(effects)
            unit.tags = self.index.tag_bits(construct.tags)
            fires = f"Each {construct.fires.title()} phase: {text.rows_text(effects)}" if effects else ""
            size = f", {construct.slots} slots" if construct.slots > 1 else ""
            path = (*scope.owner, "upgrade") if scope.upgraded else scope.owner
            self.writer.short_texts[path] = text.joined("Intercept." * construct.guard, fires, text.aura_text(aura))
            self.texts[path] = text.joined(f"{unit.hp} HP{size}.", self.writer.short_texts[path])

    def _card(self, scope: Scope, card: schema.Card, row: int) -> None:
        scope = scope.fresh(attacks=card.type == "attack", on_card=True, has_x=bool(card.x_cost))
        lasting: list[KeyPath] = [("triggers", at) for at, rule in enumerate(card.triggers) if not rule.place]
        for part in [] if card.type == "power" else lasting + [("modifiers",)] * bool(card.modifiers):
            advice = "Give this card a status instead, or say with 'in' which pile its trigger works from."
            scope.report((*scope.owner, *part), f"only a Power has triggers or modifiers. {advice}")
        if card.x_cost and card.cost:
            scope.report((*scope.owner, "cost"), "a card with 'x_cost' takes all your Energy. Write 0.")
        if card.x_cost and card.discount:
            scope.report((*scope.owner, "discount"), "a card with 'x_cost' takes all your Energy. Remove this.")
        for number, tag in enumerate(card.tags or ()):
            if f"card.{tag}" in GAME_NAMES:
                scope.report((*scope.owner, "tags", number), f"'card.{tag}' is a name in formulas. Choose another tag.")
        for name in sorted(card.values.keys() & schema.CardUpgrade.model_fields.keys()):
            scope.report((*scope.owner, "values", name), f"'{name}' is a field of a card. Rename this value.")
        self._card_version(scope, card, row, card.cost, card.keywords)
        if upgrade := card.upgrade:
            cost = card.cost if upgrade.cost is None else upgrade.cost
            keywords = card.keywords if upgrade.keywords is None else upgrade.keywords
            self._card_version(self._upgraded(scope, upgrade), card, row + 1, cost, keywords)
            self.rules.cards[row].upgrade = row + 1
            if card.upgrade_counter:
                self._repeat_upgrade(scope, card.upgrade_counter, row + 1)
        elif card.upgrade_counter:
            scope.report((*scope.owner, "upgrade_counter"), "this card has no 'upgrade' to repeat. Give it one.")

    def _repeat_upgrade(self, scope: Scope, key: str, row: int) -> None:
        path, upgraded = (*scope.owner, "upgrade_counter"), self.rules.cards[row]
        upgraded.upgrade, upgraded.upgrade_status = row, self.index.row("statuses", key, path)
        if (status := self.index.entry("statuses", key)) and status.owner != "card":
            scope.report(path, f"'{key}' is to count this card's further upgrades. Make its 'owner' card.")

    def _keyword(self, scope: Scope, keyword: schema.CardKeyword, row: int) -> None:
        if scope.prefix in (*schema.BUILT_IN_KEYWORDS, *Keyword.words()):
            scope.report(scope.owner, f"'{scope.prefix}' is a built-in keyword. Choose another id.")
        if keyword.credit:
            self.index.row("statuses", keyword.credit, (*scope.owner, "credit"))
        if not all(rule.place for rule in keyword.triggers):
            scope.report((*scope.owner, "triggers"), "a keyword's triggers work from a pile. Give each an 'in'.")
        rows, triggers = self._keyword_parts(scope.fresh(on_card=True, has_target=False), keyword)
        credit = keyword.credit and f"Can be played on credit, as {self.index.name('statuses', keyword.credit)}."
        self.texts[scope.owner] = text.joined(credit or "", text.rows_text(rows), text.triggers_text(triggers, True))

    def _keyword_parts(self, scope: Scope, keyword: schema.CardKeyword) -> tuple[list[EffectPlan], list[TriggerPlan]]:
        rows = resolve_effects(scope.fresh(), keyword.effects, (*scope.owner, "effects"))
        return rows, resolve_triggers(scope, keyword.triggers, (*scope.owner, "triggers"), in_piles=True)

    def _add_keywords(self, scope: Scope, words: list[str], plan: PlayPlan, triggers: list[TriggerPlan]) -> int:
        """Give a card what the pack's keywords bring, which its own text leaves to them. Gives its flags."""
        flags = keyword_bits([word for word in words if word in schema.BUILT_IN_KEYWORDS])
        for number, word in enumerate(words):
            path = (*scope.owner, *["upgrade"] * scope.upgraded, "keywords", number)
            if word in schema.BUILT_IN_KEYWORDS or word in words[:number]:
                continue
            if word not in self.index.rows["keywords"]:
                scope.report(path, unknown("keyword", word, [*schema.BUILT_IN_KEYWORDS, *self.index.rows["keywords"]]))
            elif self.index.row("keywords", word, path) != NONE and (keyword := self.index.entry("keywords", word)):
                inner = Scope(self.index, ("keywords", word), word, keyword.values, on_card=True, has_target=False)
                # What it resolves to is recorded once, under the keyword.
                recorded, self.index.resolved = self.index.resolved, Resolved()
                rows, more = self._keyword_parts(inner, keyword) if not self.index.problems else ([], [])
                self.index.resolved = recorded
                plan.rows += [replace(row, implied=True) for row in rows]
                triggers += [replace(trigger, implied=True) for trigger in more]
                flags |= Keyword.CREDIT * bool(keyword.credit)
        return flags

    def _card_version(self, scope: Scope, card: schema.Card, row: int, cost: int, words: list[str]) -> None:
        plan = resolve_play(scope, card, card.name)
        power = resolve_aura(scope, card, card.name, Lifetime.COMBAT)
        power.per_stack = True
        in_piles = resolve_triggers(scope, card.triggers, (*scope.owner, "triggers"), in_piles=True)
        flags = self._add_keywords(scope, words, plan, in_piles)
        own_words = [word for word in dict.fromkeys(words) if word in self.index.rows["keywords"]]
        discount = scope.fresh(has_target=False, has_x=False).formula(card.discount, (*scope.owner, "discount"), 0)
        if has_roll(discount):
            scope.report((*scope.owner, "discount"), "cannot roll: the player must know what a card costs.")
        if (aura := self.writer.own_aura(power, inborn=False)) != NONE:
            plan.rows.append(EffectPlan("status", Verb.STATUS, 1, subject=aura, implied=True))
        play = self.rules.cards[row]
        self.writer.play(play, plan)
        play.type, play.rarity = CardType[card.type.upper()], Rarity[card.rarity.upper()]
        play.cost, play.upgrade, play.first_realm = cost, NONE, (card.from_realm or 1) - 1
        play.triggers, play.hooks = self.writer.triggers(in_piles)
        play.discount = 0 if discount == 0 else self.writer.formula(discount)
        tags = self.index.card_tags
        play.tags = sum(1 << tags.index(tag) for tag in {*own_words, *(card.tags or ())} if tag in tags[:MAX_CARD_TAGS])
        deployed = [step for step in plan.rows if step.verb == Verb.DEPLOY]
        play.keywords = (
            flags
            | Keyword.X_COST * bool(card.x_cost)
            | Keyword.UNPLAYABLE * (card.type == "scar")
            | (Keyword.ANOMALY | Keyword.EXHAUST) * (card.anomaly is not None)
            | Keyword.UPGRADED * scope.upgraded
            | Keyword.CONDITIONAL * (play.requires != 0 or plan.aim == Aim.CONSTRUCT)
            | Keyword.DEPLOYS * bool(deployed)
        )
        status_rows = list(text.statuses_given(plan.rows, power))
        status_rows += [given for step in deployed for given in self.writer.deployment(step.subject).statuses_given]
        suffix = ("upgrade",) * scope.upgraded
        self.texts[(*scope.owner, *suffix)] = text.joined(
            text.play_text(plan),
            *(f"({self.writer.text(('constructs', step.subject_id, *suffix))})" for step in deployed),
            text.aura_text(power, on_hero=True),
            text.triggers_text(in_piles, on_hero=True),
            text.discount_text(discount),
            "Can be upgraded any number of times." * bool(card.upgrade_counter),
            *self._explained(status_rows),
            text.keyword_text(play.keywords, [self.index.name("keywords", word) for word in own_words]),
        )

    def _relic(self, scope: Scope, relic: schema.Relic, row: int) -> None:
        plan = resolve_aura(scope, relic, relic.name, Lifetime.RUN)
        outside = scope.fresh(in_fight=False, has_target=False)
        on_pickup = resolve_effects(outside, relic.effects, (*scope.owner, "effects"))
        aura = self.writer.aura(row, plan)
        aura.is_relic, aura.rarity = True, Rarity[relic.rarity.upper()]
        aura.on_pickup = self.writer.effects(on_pickup)
        notes = self._explained(text.statuses_given(on_pickup, plan))
        pickup = f"On pickup: {text.rows_text(on_pickup)}" if on_pickup else ""
        self.texts[scope.owner] = text.joined(pickup, text.aura_text(plan, on_hero=True), *notes)

    def _environment(self, scope: Scope, environment: Environment | schema.RunRule, row: int) -> None:
        plan = resolve_aura(
            scope,
            environment,
            environment.name,
            Lifetime.REALM if isinstance(environment, Environment) else Lifetime.RUN,
        )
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
        written.innate = written.ultimate = written.mechanic_status = written.mechanic_aura = written.charge_status = (
            NONE
        )
        for number, relic in enumerate(hero.relics or ()):
            self.index.row("relics", relic, (*scope.owner, "relics", number))
        if hero.mechanic in schema.BUILT_IN_MECHANICS:
            written.mechanic = Mechanic[hero.mechanic.upper()]
        else:
            written.mechanic, written.mechanic_aura = Mechanic.STATUS, self.writer.class_auras.get(hero.mechanic, NONE)
            written.mechanic_status = self._one_of(
                scope, "mechanic", hero.mechanic, schema.BUILT_IN_MECHANICS, "{}", ("mechanic",)
            )
        if innate := hero.innate:
            inner = self._part(scope, "innate", innate)
            written.innate = self._ability(
                inner, innate, innate.name, self.writer.reserve("abilities", 1), innate.cooldown
            )
        if ultimate := hero.ultimate:
            inner = self._part(scope, "ultimate", ultimate)
            written.ultimate = self._ability(inner, ultimate, ultimate.name, self.writer.reserve("abilities", 1))
            written.charge, written.charge_needed = (
                _CHARGES.get(way := ultimate.charge.by, Charge.STATUS_GAINED),
                ultimate.charge.needed,
            )
            if way not in _CHARGES:
                written.charge_status = self._one_of(
                    scope, "way to charge", way, _CHARGES, "{}_gained", ("ultimate", "charge", "by")
                )
            written.charge_period = Period[ultimate.charge.per.upper()]

    def _one_of(self, scope: Scope, what: str, word: str, others: Iterable[str], form: str, field: KeyPath) -> int:
        """The status that a word names, in this form."""
        statuses = {form.format(key): key for key in self.index.rows["statuses"]}
        if word in statuses:
            return self.index.row("statuses", statuses[word], (*scope.owner, *field))
        scope.report((*scope.owner, *field), unknown(what, word, [*others, *statuses]))
        return NONE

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
