"""Compiles quests, with a plan for each realm that each of their legs can draw."""

from echospire_sim.core.groups import FIGHT_NODES
from echospire_sim.core.limits import MAX_DECK, NONE
from echospire_sim.core.tables import LayerPlan, Pool, RealmPlan, Span
from echospire_sim.core.vocabulary import NodeKind
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.compile import rules_text as text
from echospire_sim.ruleset.compile.resolve_effects import resolve_effects
from echospire_sim.ruleset.compile.writer import TableWriter, copy_numbers
from echospire_sim.ruleset.plans.requirements import requirement
from echospire_sim.ruleset.plans.scope import Scope
from echospire_sim.ruleset.schema.quests import Leg, MapLayer, Quest, Realm, RealmMap, Unlock

# The fields of a layer that author its node, and the kinds that they name.
_AUTHORED = {"encounter": "encounters", "event": "events", "minigame": "minigames"}


class QuestCompiler:
    def __init__(self, writer: TableWriter) -> None:
        self.writer, self.index, self.rules = writer, writer.index, writer.rules
        self.pack, self.rows = self.index.pack, self.index.rows
        self._layers: dict[str, Span] = {}
        self._drawn: dict[tuple[int, str | None], tuple[dict[NodeKind, Pool], Pool]] = {}
        self._bosses: dict[tuple[int, str | None], list[str]] = {}

    def _refer(self, kind: str, ids: str | list[str] | None, path: KeyPath) -> list[int]:
        """The rows of the entries that a field names."""
        named = {path: ids} if isinstance(ids, str) else {(*path, at): one for at, one in enumerate(ids or [])}
        return [row for at, one in named.items() if (row := self.index.row(kind, one, at)) != NONE]

    def check_realm(self, scope: Scope, realm: Realm, row: int) -> None:
        self._refer("factions", realm.faction, (*scope.owner, "faction"))
        self._refer("environments", realm.environments, (*scope.owner, "environments"))

    def check_unlock(self, scope: Scope, unlock: Unlock, row: int) -> None:
        self._refer("factions", unlock.faction, (*scope.owner, "faction"))
        self._refer("relics", unlock.relic, (*scope.owner, "relic"))
        for card in unlock.deck:
            self._refer("cards", card, (*scope.owner, "deck", card))
        largest = max((sum(hero.deck.values()) for hero in self.pack.classes.values()), default=0)
        if largest + sum(unlock.deck.values()) > MAX_DECK:
            scope.report((*scope.owner, "deck"), f"with a class's cards, this is over {MAX_DECK}.")

    def check_map(self, scope: Scope, realm_map: RealmMap, row: int) -> None:
        """Also writes its layers, which every plan that uses the map shares."""
        self._layers[scope.prefix], written = self.writer.span("layers", len(realm_map.layers))
        anchor = realm_map.anchor_layers or [0, 0]
        if not anchor[0] <= anchor[1] <= len(realm_map.layers):
            scope.report(
                (*scope.owner, "anchor_layers"), f"give a first layer and then a last, up to {len(realm_map.layers)}."
            )
        for number, (plan, layer) in enumerate(zip(written, realm_map.layers, strict=True)):
            path = (*scope.owner, "layers", number)
            self._layer(plan, layer, path)
            plan.symbol = self.index.symbol(f"{scope.prefix}.node_{number + 1}", layer.name) if layer.name else 0
            if anchor[0] <= number + 1 <= anchor[1] and (plan.content != NONE or layer.name):
                scope.report(path, "the Anchor Rift may take this layer's place. Move it out of the anchor layers.")

    def _layer(self, plan: LayerPlan, layer: MapLayer, path: KeyPath) -> None:
        report = self.index.report
        authored = [field for field in _AUTHORED if getattr(layer, field)]
        if layer.width[0] > layer.width[1]:
            report((*path, "width"), "write the smaller width first.")
        if len(authored) + any(layer.nodes.values()) != 1:
            report(path, "give 'nodes' with a weight above 0, or else one of: encounter, event, minigame.")
        plan.min_width, plan.max_width = layer.width
        plan.kinds = self.writer.pool(sorted((NodeKind[word.upper()], weight) for word, weight in layer.nodes.items()))
        plan.content = NONE
        for field in authored:
            plan.content = self.index.row(_AUTHORED[field], getattr(layer, field), (*path, field))
            tier = getattr(self.index.entry("encounters", layer.encounter or ""), "tier", "skirmish")
            kind = {"event": NodeKind.ANOMALY, "minigame": NodeKind.ANCHOR}.get(field, NodeKind[tier.upper()])
            plan.kinds = self.writer.pool([(kind, 1)])
        kinds = {word for word, weight in layer.nodes.items() if weight}
        if layer.relic and not layer.encounter and not kinds & set(FIGHT_NODES.words()):
            report((*path, "relic"), "only a fight drops a relic, and this layer has none. Remove it.")
        if layer.stock and NodeKind.SHOP.word not in kinds:
            report((*path, "stock"), "only a shop has stock. Give shop a weight in 'nodes'.")
        plan.relic = next(iter(self._refer("relics", layer.relic, (*path, "relic"))), NONE)
        plan.stock = self.writer.pool((card, 1) for card in self._refer("cards", layer.stock, (*path, "stock")))
        for number, card in enumerate(layer.stock):
            if getattr(self.index.entry("cards", card), "rarity", "") in ("starter", "special"):
                report((*path, "stock", number), "only a common, uncommon or rare card has a price.")

    def _can_open(self, key: str) -> bool:
        """Whether some chain of `after` ends at a quest that waits for none."""
        earlier = [key]
        for other in earlier:
            waits_for = set(getattr(self.index.entry("quests", other), "after", ()))
            if not waits_for:
                return True
            earlier += waits_for - set(earlier)
        return False

    def compile(self, scope: Scope, quest: Quest, row: int) -> None:
        written = self.rules.quests[row]
        copy_numbers(quest, written)
        written.lends_passive = quest.passive
        self._refer("factions", quest.faction, (*scope.owner, "faction"))
        modes = getattr(self.index.entry("factions", quest.faction or ""), "modes", None)
        if modes and quest.mode not in modes:
            faction = self.index.name("factions", quest.faction or "")
            scope.report((*scope.owner, "mode"), f"{faction} cannot play it. Write one of: {', '.join(modes)}.")
        self._refer("quests", quest.after, (*scope.owner, "after"))
        if not self._can_open(str(scope.owner[1])):
            scope.report(
                (*scope.owner, "after"), "goes round in a circle, so this quest could never open. Remove one link."
            )
        self._refer("unlocks", quest.rewards.unlocks, (*scope.owner, "rewards", "unlocks"))
        written.realms, _ = self.writer.span("legs", len(quest.realms))
        for number, leg in enumerate(quest.realms):
            path = (*scope.owner, "realms", number)
            self.index.defaults[(*path, "level")] = number + 1
            self.rules.legs[written.realms.first + number] = self._leg(leg, leg.level or number + 1, path)
        written.objectives, objectives = self.writer.span("objectives", len(quest.objectives))
        for number, (plan, objective) in enumerate(zip(objectives, quest.objectives, strict=True)):
            path = (*scope.owner, "objectives", number)
            if objective.id in [other.id for other in quest.objectives[:number]]:
                scope.report((*path, "id"), f"another objective here is also '{objective.id}'. Rename one.")
            goal = requirement(scope.fresh(), objective.goal, (*path, "goal"))
            missed = resolve_effects(scope.fresh(), objective.missed, (*path, "missed"))
            plan.symbol = self.index.symbol(f"{scope.prefix}.{objective.id}", objective.name)
            plan.goal, plan.missed = self.writer.condition(goal), self.writer.effects(missed)
            self.writer.texts[path] = text.objective_text(goal, missed)

    def _leg(self, leg: Leg, level: int, path: KeyPath) -> Pool:
        self._refer("maps", leg.map, (*path, "map"))
        self._refer("realms", leg.realms, (*path, "realms"))
        bosses = self._refer("encounters", leg.bosses, (*path, "bosses"))
        for number, boss in enumerate(leg.bosses or []):
            if (tier := getattr(self.index.entry("encounters", boss), "tier", "boss")) != "boss":
                name = self.index.name("encounters", boss)
                advice = "Name a boss, or make it a layer's 'encounter'."
                self.index.report((*path, "bosses", number), f"{name} has the tier {tier}. {advice}")
        if leg.map not in self.pack.maps:
            return Pool()
        usual = {key: realm.weight for key, realm in self.pack.realms.items() if realm.weight}
        listed = {key: 1 for key in self.pack.realms if key in (leg.realms or ())}
        weights = dict[str | None, int]((usual if leg.realms is None else listed).items())
        # With no realm to draw, a leg crosses a nameless one.
        weights = weights or {None: 1}
        span, plans = self.writer.span("realms", len(weights))
        for plan, realm_id in zip(plans, weights, strict=True):
            self._realm(plan, leg, level, realm_id)
            if bosses:
                plan.contents[NodeKind.BOSS] = self.writer.pool((boss, 1) for boss in sorted(set(bosses)))
            self._check_pools(plan, self.pack.maps[leg.map], level, realm_id, path)
        dealt = {key for realm_id in weights for key in self._bosses[level, realm_id]}
        self.index.defaults |= {(*path, "realms"): [*usual], (*path, "bosses"): sorted(dealt)}
        return self.writer.pool(enumerate(weights.values(), span.first))

    def _realm(self, plan: RealmPlan, leg: Leg, level: int, realm_id: str | None) -> None:
        realm_map = self.pack.maps[leg.map]
        plan.hp_percent, plan.damage_percent, plan.layers = leg.hp_percent, leg.damage_percent, self._layers[leg.map]
        if anchor := realm_map.anchor_layers:
            plan.anchor = Span(first=anchor[0] - 1, end=anchor[1])
        if (level, realm_id) not in self._drawn:
            self._drawn[level, realm_id] = self._pools(level, realm_id)
            self._bosses[level, realm_id] = [*self._dealt("encounters", level, realm_id, tier="boss")]
        contents, transit = self._drawn[level, realm_id]
        for kind, pool in contents.items():
            plan.contents[kind] = pool
        plan.transit = transit if realm_map.transit else Pool()
        if realm_id:
            realm, known = self.pack.realms[realm_id], self.rows["environments"]
            plan.symbol = self.index.symbol(realm_id, realm.name)
            plan.environments = self.writer.pool((row, 1) for key, row in known.items() if key in realm.environments)

    def _pools(self, level: int, realm_id: str | None) -> tuple[dict[NodeKind, Pool], Pool]:
        """What each kind of node draws from, and what transit does."""

        def drawn(kind: str, **wanted: object) -> Pool:
            weights = self._dealt(kind, level, realm_id, **wanted)
            return self.writer.pool((self.rows[kind][key], weight) for key, weight in weights.items())

        contents = {tier: drawn("encounters", tier=tier.word) for tier in FIGHT_NODES}
        contents |= {NodeKind.ANOMALY: drawn("events", transit=False), NodeKind.ANCHOR: drawn("minigames")}
        return contents, drawn("events", transit=True)

    def _dealt(self, kind: str, level: int, realm_id: str | None, **wanted: object) -> dict[str, int]:
        """The weight of each entry that is drawn there, among those with these fields."""
        return {
            key: entry.weight
            for key, entry in getattr(self.pack, kind).items()
            if entry.weight
            and wanted.items() <= vars(entry).items()
            and level in (entry.levels or [level])
            and realm_id in (entry.realms or [realm_id])
        }

    def _check_pools(
        self, plan: RealmPlan, realm_map: RealmMap, level: int, realm_id: str | None, path: KeyPath
    ) -> None:
        words = {word for layer in realm_map.layers for word, weight in layer.nodes.items() if weight}
        for kind in sorted(NodeKind[word.upper()] for word in words):
            if (
                kind in (*FIGHT_NODES, NodeKind.ANOMALY)
                and not plan.contents[kind].count
                and self.index.is_whole("encounters", "events")
            ):
                what = "event" if kind == NodeKind.ANOMALY else f"{kind.word} encounter"
                where = f"level {level}" + f" in {self.index.name('realms', realm_id or '')}" * bool(realm_id)
                self.index.report(path, f"its map has {kind.word} nodes, but no {what} has {where}. Add one.")
