"""Compiles what shapes a run: the rules' numbers, encounters, events, services and pools."""

from collections import defaultdict
from functools import cache, partial
from itertools import product
from typing import Any

from pydantic import BaseModel

from echospire_sim.core.limits import MAX_DECK, NONE
from echospire_sim.core.run.start import pair_index
from echospire_sim.core.tables import OddsRow
from echospire_sim.core.vocabulary import NodeKind, Rarity, Splice, Verb
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.compile import rules_text as text
from echospire_sim.ruleset.compile.minigames import compile_minigame
from echospire_sim.ruleset.compile.quests import QuestCompiler
from echospire_sim.ruleset.compile.resolve_effects import resolve_effects, resolve_options
from echospire_sim.ruleset.compile.resolve_entries import resolve_play
from echospire_sim.ruleset.compile.reuse import EntryCompiler, Steps
from echospire_sim.ruleset.compile.writer import TableWriter, copy_numbers
from echospire_sim.ruleset.plans.effects import EffectPlan
from echospire_sim.ruleset.plans.scope import Scope
from echospire_sim.ruleset.schema import entries as schema
from echospire_sim.ruleset.schema.common import MapWeighted
from echospire_sim.ruleset.schema.effects import DRAFTED
from echospire_sim.ruleset.schema.quests import Difficulty

_POOLED = ("cards", "relics", "consumables")
# The class and the faction that an item is kept for, where it is kept for any.
_Owner = tuple[str | None, str | None]


def starter_deck(
    pack: schema.Pack, class_id: str | None, faction_id: str | None, variant: dict[str, int] | None = None
) -> list[str]:
    """The class's cards and the faction's, or an unlocked `variant` in its place, and the pair's signature."""
    decks = [pack.classes[class_id].deck] if class_id else []
    if faction_id:
        faction = pack.factions[faction_id]
        decks.append(variant or faction.deck)
        if class_id in faction.signatures:
            decks.append({faction.signatures[class_id]: 1})
    return sorted(card for deck in decks for card, count in deck.items() for _ in range(count))


class RunCompiler:
    def __init__(self, writer: TableWriter) -> None:
        self.writer, self.texts = writer, writer.texts
        self.index, self.rules = writer.index, writer.rules
        self.pack, self.rows = self.index.pack, self.index.rows

    def compile(self, entries: EntryCompiler) -> None:
        self._numbers()
        steps: Steps = {
            "encounters": partial(self._with_realms, self._encounter),
            "events": partial(self._with_realms, self._event),
            "services": self._service,
            "minigames": partial(self._with_realms, partial(compile_minigame, self.writer)),
        }
        entries.each(steps, in_fight=False)
        quests = QuestCompiler(self.writer)
        entries.each({"realms": quests.check_realm}, in_fight=False)
        entries.together({"unlocks": quests.check_unlock}, reads=("classes",))
        dealt = ("realms", "environments", "encounters", "events", "minigames")
        entries.together({"maps": quests.check_map, "quests": quests.compile}, reads=dealt)
        entries.each({"difficulties": self._difficulty}, in_fight=False)
        self._check_defaults()
        self._check_heroes()
        self._pools()
        self._run_rules()

    def _with_realms(self, step: Any, scope: Scope, entry: MapWeighted, row: int) -> None:
        step(scope, entry, row)
        for number, realm in enumerate(entry.realms or []):
            self.index.row("realms", realm, (*scope.owner, "realms", number))

    def _numbers(self) -> None:
        written, rules = self.pack.rules, self.rules
        copy_numbers(written, rules)
        for name in ("card_prices", "relic_prices", "consumable_prices", "sale_prices", "splice_prices"):
            order = Splice if name == "splice_prices" else Rarity
            for word, price in getattr(written, name) or ():
                getattr(rules, name)[order[word.upper()]] = price
        rules.has_splices = written.splice_prices is not None
        rules.has_fog = bool(written.fog)
        _copy_odds(written.shop_odds, rules.shop_odds)
        _copy_odds(written.item_odds, rules.item_odds)
        for tier, loot in written.loot:
            copy_numbers(loot, rules.loot[NodeKind[tier.upper()]])
            _copy_odds(loot.odds, rules.loot[NodeKind[tier.upper()]].odds)

    def _difficulty(self, scope: Scope, difficulty: Difficulty, row: int) -> None:
        copy_numbers(difficulty, self.rules.difficulties[row])

    def _encounter(self, scope: Scope, encounter: schema.Encounter, row: int) -> None:
        written = self.rules.encounters[row]
        written.symbol = self.index.symbol(scope.prefix, encounter.name)
        written.tier, written.turns = NodeKind[encounter.tier.upper()], encounter.turns or 0
        written.count, written.vip = len(encounter.enemies), NONE
        for number, enemy in enumerate(encounter.enemies):
            written.enemies[number] = self.index.row("enemies", enemy, (*scope.owner, "enemies", number))
        if written.count > (most := self.index.rule("max_enemies")):
            scope.report((*scope.owner, "enemies"), f"the rules' max enemies allows {most}.")
        if encounter.vip:
            written.vip = self.writer.reserve("units", 1)
            unit = self.rules.units[written.vip]
            unit.hp, unit.trait = encounter.vip.hp, NONE
            unit.symbol = self.index.symbol(f"{scope.prefix}.vip", encounter.vip.name)
        elif encounter.penalty or encounter.tier == "protection":
            scope.report(scope.owner, "there is nothing to protect. Give it a 'vip', with a name and HP.")
        inside = scope.fresh(in_fight=True)
        opening = resolve_effects(inside, encounter.opening, (*scope.owner, "opening")) if encounter.opening else []
        written.opening = self.writer.effects(opening)
        penalty = resolve_effects(scope, encounter.penalty, (*scope.owner, "penalty"))
        written.penalty = self.writer.effects(penalty)
        parts = {"At the start": opening, "If the VIP is lost": penalty}
        if opening or penalty:
            self.texts[scope.owner] = " ".join(
                f"{when}: {text.rows_text(rows)}" for when, rows in parts.items() if rows
            )

    def _event(self, scope: Scope, event: schema.Event, row: int) -> None:
        scope.transit = event.transit
        rows = resolve_effects(scope, event.effects, (*scope.owner, "effects"))
        if event.options:
            options = resolve_options(scope, event.options, (*scope.owner, "options"))
            rows.append(EffectPlan("choose", Verb.CHOOSE, options=options, path=(*scope.owner, "options")))
        story = self.rules.stories[row]
        story.symbol = self.index.symbol(scope.prefix, event.name)
        story.effects = self.writer.effects(rows)
        self.texts[scope.owner] = text.rows_text(rows)
        self.writer.short_texts[scope.owner] = text.rows_text(text.before_choice(rows))

    def _service(self, scope: Scope, service: schema.Service, row: int) -> None:
        if service.faction:
            self.index.row("factions", service.faction, (*scope.owner, "faction"))
        plan = resolve_play(scope, service, service.name)
        self.writer.services[scope.prefix] = self.writer.next_row("options")
        option = self.rules.options[self.writer.reserve("options", 1)]
        self.writer.play(option, plan)
        option.cost, option.limit = service.points, service.limit or 0
        self.texts[scope.owner] = text.play_text(plan)

    def _check_defaults(self) -> None:
        # Faulty rules have been replaced by the shipped ones, whose ids this pack need not have.
        if not any(problem.path[:1] == ("rules",) for problem in self.index.problems):
            for kind, name in (("quests", "default_quest"), ("difficulties", "default_difficulty")):
                self.index.row(kind, getattr(self.pack.rules, name), ("rules", name))
            for number, target in enumerate(self.pack.rules.targets or ()):
                self.index.row("difficulties", target.difficulty, ("rules", "targets", number, "difficulty"))

    def _check_heroes(self) -> None:
        row = self.index.row
        decks: dict[KeyPath, dict[str, int]] = {
            ("classes", key, "deck"): hero.deck for key, hero in self.pack.classes.items()
        }
        for key, faction in self.pack.factions.items():
            decks[("factions", key, "deck")] = faction.deck
            for number, banned in enumerate(faction.bans):
                row("classes", banned, ("factions", key, "bans", number))
            for class_id, card in faction.signatures.items():
                row("classes", class_id, ("factions", key, "signatures", class_id))
                row("cards", card, ("factions", key, "signatures", class_id))
            for class_id in self.pack.classes:
                if len(starter_deck(self.pack, class_id, key)) > MAX_DECK:
                    name = self.index.name("classes", class_id)
                    self.index.report(("factions", key, "deck"), f"with that of {name}, this is over {MAX_DECK} cards.")
        for path, deck in decks.items():
            for card in deck:
                row("cards", card, (*path, card))
        for kind in _POOLED:
            for key, entry in getattr(self.pack, kind).items():
                if entry.class_id:
                    row("classes", entry.class_id, (kind, key, "class"))
                if entry.faction:
                    row("factions", entry.faction, (kind, key, "faction"))

    def _run_rules(self) -> None:
        for key, rule in self.pack.run_rules.items():
            for number, quest in enumerate(rule.quests or ()):
                self.index.row("quests", quest, ("run_rules", key, "quests", number))
        for quest, row in self.rows["quests"].items():
            held = [key for key, rule in self.pack.run_rules.items() if quest in (rule.quests or [quest])]
            self.rules.quests[row].run_rules = self.writer.pool((self.rows["run_rules"][key], 1) for key in held)

    def _pools(self) -> None:
        for legendary, name in ((False, "anomalies"), (True, "legendary_anomalies")):
            members = [
                (self.rows["cards"][key], card.anomaly.weight)
                for key, card in self.pack.cards.items()
                if card.anomaly and card.anomaly.legendary == legendary
            ]
            setattr(self.rules, name, self.writer.pool(members))
        self._pairs()

    def _pairs(self) -> None:
        heroes = [(None, NONE), *self.rows["classes"].items()]
        factions = [(None, NONE), *self.rows["factions"].items()]
        items = {kind: self._pooled(kind) for kind in _POOLED}
        # Most pairs share most of their pools.
        pool = cache(lambda rows: self.writer.pool((row, 1) for row in rows))
        for (class_id, class_row), (faction_id, faction_row) in product(heroes, factions):
            pair = self.rules.pairs[pair_index(class_row, faction_row)]
            owners = {*product((None, class_id), (None, faction_id))}
            for kind in _POOLED:
                pools = getattr(pair, kind)
                for rarity, by_owner in items[kind].items():
                    pools[rarity] = pool(tuple(sorted([row for owner in owners for row in by_owner.get(owner, ())])))
            offered = [key for key, service in self.pack.services.items() if service.faction in (None, faction_id)]
            pair.services = pool(tuple(self.writer.services[key] for key in offered))

    def _pooled(self, kind: str) -> dict[Rarity, dict[_Owner, list[int]]]:
        """The rows of all that can be drafted."""
        found: dict[str, dict[_Owner, list[int]]] = {word: defaultdict(list) for word in DRAFTED}
        for key, entry in getattr(self.pack, kind).items():
            if entry.rarity in found:
                found[entry.rarity][entry.class_id, entry.faction].append(self.rows[kind][key])
        return {Rarity[word.upper()]: by_owner for word, by_owner in found.items()}


def _copy_odds(model: BaseModel, odds: OddsRow) -> None:
    for word, weight in model:
        odds.weights[Rarity[word.upper()]] = weight
