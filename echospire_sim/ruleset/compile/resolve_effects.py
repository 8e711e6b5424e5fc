"""Checks effects and options against their scope, and turns them into plans."""

from dataclasses import replace
from typing import Any

from echospire_sim.core.groups import BODY_VERBS, CARD_VERBS, SINGLE_BODIES
from echospire_sim.core.run.offers import ANY_RARITY
from echospire_sim.core.vocabulary import Aim, Keyword, Rarity, Selection, Verb, Who, Zone
from echospire_sim.errors import KeyPath, unknown
from echospire_sim.ruleset.compile.rules_text import result_phrase
from echospire_sim.ruleset.plans.effects import EffectPlan, PlayPlan
from echospire_sim.ruleset.plans.formulas import combine
from echospire_sim.ruleset.plans.requirements import price_of, requirement
from echospire_sim.ruleset.plans.scope import Actor, Scope
from echospire_sim.ruleset.schema.effects import CARD_TARGETS, Effect, Option
from echospire_sim.ruleset.schema.entries import Status
from echospire_sim.ruleset.schema.verbs import COMMON_FIELDS, FOE, VERBS

_SUBJECT_KINDS = {
    "card": "cards",
    "construct": "constructs",
    "enemy": "enemies",
    "relic": "relics",
    "consumable": "consumables",
    "encounter": "encounters",
}
_AS_WRITTEN = ("stacks_gained", "stacks_given", "hp_loss", "cards_drawn", "energy_gained")
_MEANINGFUL_AT_ZERO = (Verb.DAMAGE, Verb.SET_HP, Verb.BASE_ENERGY)


def keyword_bits(words: list[str]) -> int:
    return sum(Keyword[word.upper()] for word in set(words))


def resolve_effects(scope: Scope, effects: list[Effect], path: KeyPath) -> list[EffectPlan]:
    rows = []
    for number, effect in enumerate(effects):
        written = effect.written()
        if _has_right_fields(scope, written, (*path, number)):
            rows += _resolve_effect(scope, written, (*path, number))
        elif effect.save:
            # So that the formulas which read it are not reported too.
            scope.save(effect.save, "", (*path, number, "save"))
    scope.index.resolved.effects[path].append(rows)
    return rows


def _has_right_fields(scope: Scope, written: dict[str, Any], path: KeyPath) -> bool:
    word, before = written["do"], len(scope.index.problems)
    spec = VERBS[word]
    takes = [*spec.takes.split(), *COMMON_FIELDS]
    for name in sorted(written.keys() - {"do", *takes}):
        scope.report((*path, name), f"'{word}' has no '{name}'. It takes: {', '.join(takes)}.")
    for name in spec.needs.split():
        if name not in written:
            scope.report(path, f"'{word}' needs '{name}'. Add it.")
    if spec.either and len(written.keys() & spec.either) != 1:
        scope.report(path, f"'{word}' needs either '{spec.either[0]}' or 'rarity'.")
    if spec.fight_only and not scope.in_fight:
        instead = "Write lose_hp." if word == "damage" else "For the next fight, give a status that does it."
        scope.report((*path, "do"), f"'{word}' works only in a fight. {instead}")
    if spec.core == Verb.FIGHT and not scope.transit:
        scope.report((*path, "do"), "only a transit event can start a fight. Turn on its 'transit'.")
    if spec.core in (Verb.REPLAY, Verb.INTEND) and scope.actor != Actor.ENEMY:
        scope.report((*path, "do"), f"only an enemy can {'replay a card' if word == 'replay' else 'intend a move'}.")
    if written.get("rarity") == "any" and spec.core != Verb.CREATE:
        scope.report((*path, "rarity"), "only a card can be of any rarity. Write common, uncommon or rare.")
    return len(scope.index.problems) == before


def _resolve_effect(scope: Scope, written: dict[str, Any], path: KeyPath) -> list[EffectPlan]:
    spec = VERBS[written["do"]]
    outside = {} if scope.in_fight else {"from": "deck", "into": "deck"}
    fields: dict[str, Any] = spec.defaults | outside | written
    for name in (fields.keys() - written.keys()) & set(spec.takes.split()):
        scope.index.defaults[(*path, name)] = fields[name]
    row = EffectPlan(written["do"], spec.core, on_death=scope.on_death, in_modifier=scope.in_modifier, path=path)
    row.size = scope.formula(
        fields.get(size := "hp" if spec.core == Verb.SUMMON else "stacks"),
        (*path, size),
        int("status" in fields and spec.core == Verb.MODIFY),
    )
    row.condition = scope.formula(fields.get("if"), (*path, "if"))
    row.times = scope.formula(fields.get("times"), (*path, "times"))
    row.amount = scope.formula(fields.get("amount"), (*path, "amount"))
    if isinstance(row.amount, int) and row.amount < 0 and not spec.signed:
        scope.report((*path, "amount"), f"'{row.word}' takes an amount of 0 or more, and this is {row.amount}.")
    if isinstance(row.times, int) and row.times < 0:
        scope.report((*path, "times"), f"write 0 or more, and not {row.times}.")
    _resolve_subject(scope, row, fields, path)
    if written.get("to") in CARD_TARGETS or (row.on_card and row.verb in BODY_VERBS):
        _resolve_card_status(scope, row, written, path)
    elif row.verb in BODY_VERBS:
        _resolve_bodies(scope, row, written, path)
    elif row.word in ("scan", "reorder"):
        return _resolve_look(scope, row, fields, path)
    elif row.verb in CARD_VERBS or row.verb == Verb.CREATE:
        _resolve_cards(scope, row, fields, path)
        if row.selection == Selection.TOP and (written.get("from", "draw") != "draw" or "look" in written):
            scope.report((*path, "cards"), "'top' takes from the top of the draw pile. Remove 'from' and 'look'.")
        row.anywhere = row.selection in (Selection.IT, Selection.THIS) and "from" not in written
    elif row.verb == Verb.CHOOSE:
        row.options = resolve_options(scope, fields["options"], (*path, "options"))
    if "save" in fields:
        row.save = scope.save(fields["save"], result_phrase(row), (*path, "save"))
    # A value of 0 switches an effect off, as before an upgrade. Damage of 0 still carries Strength.
    is_off = 0 in (row.condition, row.times) or (row.amount == 0 and row.verb not in _MEANINGFUL_AT_ZERO)
    return _switch_off(scope, row) if is_off else [row]


def _switch_off(scope: Scope, row: EffectPlan) -> list[EffectPlan]:
    scope.index.resolved.switched_off.setdefault(row.path, row)
    return []


def _resolve_subject(scope: Scope, row: EffectPlan, fields: dict[str, Any], path: KeyPath) -> None:
    index = scope.index
    row.rarity = ANY_RARITY if (rarity := fields.get("rarity", "common")) == "any" else Rarity[rarity.upper()]
    if "move" in fields:
        if fields["move"] in scope.moves:
            row.subject, row.subject_name = scope.move_symbol(fields["move"]), scope.moves[fields["move"]]
        else:
            scope.report((*path, "move"), unknown("move", fields["move"], scope.moves))
    for name, kind in _SUBJECT_KINDS.items():
        if name in fields:
            row.subject_id, row.subject_name = fields[name], index.name(kind, fields[name])
            row.subject = index.row(kind, fields[name], (*path, name))
            row.subject += kind == "constructs" and scope.upgraded and row.subject >= 0
    if "status" not in fields:
        return
    row.subject_id = key = fields["status"]
    row.subject, row.subject_name = index.row("statuses", key, (*path, "status")), index.name("statuses", key)
    if not (status := index.entry("statuses", key)):
        return
    row.hostile, row.on_card, row.is_harmless = status.debuff, status.owner == "card", status.is_harmless
    row.is_debuff, row.may_listen = status.debuff, not status.fits_a_slot or _acts(status)
    if isinstance(row.amount, int) and row.amount < 0 and row.verb == Verb.STATUS:
        row.hostile = True
        if status.min in (None, 0):
            scope.report((*path, "amount"), f"'{key}' cannot go below 0. Write remove_status, or give it a 'min'.")


def _acts(status: Status) -> bool:
    """Whether it changes a quantity that the table of fixed amounts takes as it is written."""
    rules = status.modifiers if isinstance(status.modifiers, list) else []
    return any(rule.of in _AS_WRITTEN for rule in rules)


def _default_to(scope: Scope, row: EffectPlan) -> str:
    preset: str | None = VERBS[row.word].defaults.get("to")
    if not scope.in_fight:
        return "self"
    if preset == FOE or (preset is None and row.hostile):
        if scope.has_target and scope.trigger is None:
            return "target"
        return "hero" if scope.actor == Actor.ENEMY else "random_enemy"
    helps = row.verb in (Verb.BLOCK, Verb.STATUS, Verb.HEAL)
    return "hero" if scope.actor == Actor.CONSTRUCT and helps else preset or "self"


def _resolve_bodies(scope: Scope, row: EffectPlan, fields: dict[str, Any], path: KeyPath) -> None:
    to = fields.get("to") or _default_to(scope, row)
    if (
        "status" in VERBS[row.word].takes
        and getattr(scope.index.entry("statuses", row.subject_id), "owner", None) == "run"
    ):
        if fields.get("to", "hero") != "hero":
            scope.report((*path, "to"), f"'{row.subject_id}' belongs to the run. Leave this out.")
        to = "hero" if scope.actor != Actor.HERO else "self"
    if "to" in VERBS[row.word].takes.split() and "to" not in fields:
        scope.index.defaults[(*path, "to")] = to
    row.at_construct = to == "construct"
    row.to = Who.TARGET if row.at_construct else Who[to.upper()]
    if row.to == Who.TARGET:
        if not scope.has_target or (row.at_construct and (scope.trigger or scope.actor != Actor.HERO)):
            instead = "constructs" if row.at_construct else "self, hero, all_enemies or random_enemy"
            scope.report((*path, "to"), f"nothing is picked as a {to} here. Write {instead}.")
        scope.aims.add(Aim.CONSTRUCT if row.at_construct else Aim.ENEMY)
    row.tag = fields.get("tag", "")
    if row.tag and row.tag not in scope.index.tags and scope.index.is_whole("enemies", "constructs"):
        scope.report((*path, "tag"), unknown("tag", row.tag, scope.index.tags))
    elif row.tag and row.to in SINGLE_BODIES:
        scope.report((*path, "tag"), "a tag narrows a group, such as allies or all_enemies.")
    row.only = scope.copy(has_target=True, reads_target=set()).formula(fields.get("only"), (*path, "only"))
    if "only" in fields and row.to in SINGLE_BODIES:
        scope.report((*path, "only"), "'only' narrows a group, such as allies or all_enemies. Write 'if'.")
    if row.verb == Verb.FLEE and to != "self" and (scope.actor == Actor.ENEMY) != (to in ("allies", "random_ally")):
        scope.report((*path, "to"), "only an enemy can flee.")
    if row.verb == Verb.DAMAGE:
        own = to in ("self", "construct", "constructs", "allies", "random_ally")
        row.hostile = not own and (scope.actor != Actor.HERO or to not in ("hero", "vip"))
        row.attack = fields.get("attack", scope.attacks and row.hostile)
    elif row.verb == Verb.STATUS and to in ("self", "hero"):
        row.hostile = False


def _resolve_card_status(scope: Scope, row: EffectPlan, fields: dict[str, Any], path: KeyPath) -> None:
    to = fields.get("to", "this_card" if scope.on_card else "card")
    status = scope.index.entry("statuses", row.subject_id) if row.verb in (Verb.STATUS, Verb.REMOVE_STATUS) else None
    if to not in CARD_TARGETS:
        scope.report((*path, "to"), f"'{row.subject_id}' is a card's. Write card or this_card.")
    elif not row.on_card:
        scope.report((*path, "to"), "a card takes only a status whose 'owner' is card.")
    elif to == "this_card" and not scope.on_card:
        scope.report((*path, "to"), "only a card's own effects, and its triggers in a pile, have a this_card.")
    elif status and not scope.in_fight and status.lasts != "run":
        scope.report((*path, "status"), "outside a fight, a card takes only a status that 'lasts' the run.")
    row.amount = combine("-", 0, row.amount) if row.verb == Verb.REMOVE_STATUS else row.amount
    row.verb, row.selection = Verb.CARD_STATUS, Selection.THIS if to == "this_card" else Selection.IT


def _resolve_cards(scope: Scope, row: EffectPlan, fields: dict[str, Any], path: KeyPath) -> None:
    row.selection = Selection[fields.get("cards", "chosen").upper()]
    row.zone = Zone[fields.get("from", "hand").upper()]
    row.into = Zone[fields.get("into", "hand").upper()]
    row.look = scope.formula(fields.get("look"), (*path, "look"), default=0)
    if row.selection == Selection.TOP:
        row.zone, row.look = Zone.DRAW, row.amount
    row.only, row.again = scope.formula(fields.get("only"), (*path, "only")), fields.get("again", False)
    row.optional, row.legendary = fields.get("optional", False), fields.get("legendary", False)
    row.grant, row.surcharge = keyword_bits(fields.get("grant", [])), fields.get("cost", 0)
    reads_deck = row.zone == Zone.DECK and row.verb != Verb.CREATE
    fills_deck = row.into == Zone.DECK and row.verb in (Verb.MOVE, Verb.COPY, Verb.CREATE)
    if row.verb == Verb.REMOVE and not reads_deck:
        scope.report((*path, "from"), "'remove' takes cards from the deck. In a fight, write exhaust.")
    elif (reads_deck or fills_deck) and row.verb in (Verb.MOVE, Verb.MODIFY, Verb.MUTATE, Verb.PLAY, Verb.REPLAY):
        scope.report(path, f"'{row.word}' acts on the piles of a fight. For the deck: create, copy, upgrade, remove.")
    elif not scope.in_fight and {row.zone, row.into} != {Zone.DECK}:
        scope.report(path, "outside a fight the only pile is the deck.")
    elif fills_deck and (row.grant or row.surcharge):
        scope.report(path, "'grant' and 'cost' last for a fight at most, so the deck cannot take them.")
    elif row.selection == Selection.THIS and not scope.on_card:
        scope.report((*path, "cards"), "only a card's own effects, and its triggers in a pile, have a 'this'.")
    elif row.selection == Selection.THIS and reads_deck:
        scope.report((*path, "from"), "'this' is a card of the fight, and not one of the deck. Remove 'from'.")
    elif row.verb == Verb.MODIFY and "status" in fields and not row.on_card:
        scope.report((*path, "status"), f"'{row.subject_id}' is not a card's. Make its 'owner' card.")
    elif "look" in fields and row.zone != Zone.DRAW:
        scope.report((*path, "look"), "'look' shows the top of the draw pile. Set 'from' to draw.")
    elif row.optional and row.selection != Selection.CHOSEN:
        scope.report((*path, "optional"), "only a choice can be optional. Set 'cards' to chosen.")
    elif row.verb == Verb.REPLAY and (row.selection != Selection.RANDOM or row.amount != 1):
        scope.report(path, "'replay' plays one random card. Use 'times' for more.")
    elif row.verb == Verb.MUTATE and row.legendary not in scope.index.anomalies and scope.index.is_whole("cards"):
        which = "that is legendary" if row.legendary else "with a weight"
        scope.report(path, f"there is nothing to mutate into. Give some card an 'anomaly' {which}.")


def _resolve_look(scope: Scope, row: EffectPlan, fields: dict[str, Any], path: KeyPath) -> list[EffectPlan]:
    """A scan is an optional discard from the top of the draw pile, then a reorder of what is left."""
    row.zone, row.into, row.look = Zone.DRAW, Zone.DISCARD, row.amount
    if row.amount == 0:
        return _switch_off(scope, row)
    if row.word == "reorder":
        return [row]
    if "times" in fields:
        scope.report((*path, "times"), "a scan cannot repeat. Give it a larger amount.")
    name = fields.get("save", f"scan {path[-1]}")
    row.optional, row.save = True, scope.save(name, "the number of cards discarded", (*path, "save"))
    rest = combine("-", row.amount, scope.saved.get(name, 0))
    return [row, replace(row, verb=Verb.REORDER, look=rest, optional=False, save=0, implied=True)]


def resolve_options(scope: Scope, options: list[Option], path: KeyPath) -> list[PlayPlan]:
    plans: list[PlayPlan] = []
    for number, option in enumerate(options):
        at = (*path, number)
        inner = scope.copy(prefix=f"{scope.prefix}.{option.id}", saved=dict(scope.saved))
        if any(plan.id == inner.prefix for plan in plans):
            scope.report((*at, "id"), f"another option here is also '{option.id}'. Rename one.")
        requires = requirement(inner, option.requires, (*at, "requires"))
        rows = resolve_effects(inner, option.effects, (*at, "effects"))
        if option.options:
            further = resolve_options(inner, option.options, (*at, "options"))
            rows.append(
                EffectPlan("choose", Verb.CHOOSE, options=further, on_death=scope.on_death, path=(*at, "options"))
            )
        plans.append(PlayPlan(inner.prefix, option.name, rows, requires, price_of(scope, rows), path=at))
    return plans
