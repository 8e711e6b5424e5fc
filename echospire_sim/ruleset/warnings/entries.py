"""Finds the parts of an entry, other than its effects and moves, that can do nothing."""

from collections import Counter
from collections.abc import Iterator

from echospire_sim.core.groups import FIGHT_NODES
from echospire_sim.core.run.travel import feat_for_winning
from echospire_sim.core.vocabulary import Change, Feat, Verb
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.schema.entries import Card, HeroClass
from echospire_sim.ruleset.schema.formula_names import GAME_NAMES
from echospire_sim.ruleset.schema.quests import Quest
from echospire_sim.ruleset.warnings.contexts import Bodies, EffectContext, Phase
from echospire_sim.ruleset.warnings.effect_lists import EntryParts, is_playable, written_at
from echospire_sim.ruleset.warnings.effect_walk import RETAIN_WINS, check_condition
from echospire_sim.ruleset.warnings.facts import PackFacts
from echospire_sim.ruleset.warnings.formulas import FormulaChecker
from echospire_sim.ruleset.warnings.intervals import negated
from echospire_sim.ruleset.warnings.log import WarningLog
from echospire_sim.ruleset.warnings.statuses import useless_modifier

_WORKING_PARTS = ("effects", "triggers", "modifiers")
# The parts of an entry that have values and effects of their own.
_ABILITIES = {"classes": ("innate", "ultimate"), "factions": ("passive",)}


def check_parts(facts: PackFacts, entry: EntryParts, log: WarningLog) -> None:
    _check_formulas(facts, entry, log)
    _check_modifiers(facts, entry, log)
    path: KeyPath = (entry.kind, entry.id)
    parts = [path, *((*path, name) for name in _ABILITIES.get(entry.kind, ()) if getattr(entry.written, name))]
    found = [problem for part in parts for problem in _useless_parts(facts, entry, part)]
    if isinstance(entry.written, Card):
        found += _useless_in_card(entry, path, entry.written)
    elif isinstance(entry.written, HeroClass):
        found += _useless_in_class(facts, path, entry.written)
    for problem in found:
        log.add(*problem)


def _check_formulas(facts: PackFacts, entry: EntryParts, log: WarningLog) -> None:
    """Those that stand outside any list of effects."""
    for path, versions in entry.formulas.items():
        if path[-1] == "goal":
            outside = FormulaChecker(
                facts, EffectContext(Bodies.HERO, Phase.OUTSIDE), most_feats=_most_feats(facts, entry.written)
            )
            log.add(path, check_condition(outside, versions[0]))
            if written_at(facts.pack, path[:-1]).missed and not outside.can_hold(negated(versions[0])):
                log.add((*path[:-1], "missed"), "never happens, since the goal always holds. Correct the goal.")
        elif path[-1] == "hp_scaling":
            log.add(path, FormulaChecker(facts, EffectContext(Bodies.ENEMY, Phase.ACTION)).always_zero(versions[0]))


def _check_modifiers(facts: PackFacts, entry: EntryParts, log: WarningLog) -> None:
    for path, versions in entry.modifier_versions.items():
        for version, plan in enumerate(versions):
            is_zero = plan.amount == 0 and plan.change in (Change.ADD, Change.PERCENT) and not plan.rows
            zero = "is 0, which changes nothing. Give it another number, or remove it." if is_zero else None
            for holder in facts.holders(entry, version):
                log.add(path, useless_modifier(facts, plan, holder) or zero)


def _most_feats(facts: PackFacts, quest: Quest) -> dict[int, int]:
    """How many fights of each tier, and how many mini-games, the quest's maps can hold."""
    pack = facts.pack
    maps = [pack.maps[leg.map] for leg in quest.realms]
    held = Counter({"anchor": sum(bool(realm_map.anchor_layers) for realm_map in maps)})
    layers = [layer for realm_map in maps for layer in realm_map.layers]
    held.update(word for layer in layers for word, weight in layer.nodes.items() if weight)
    held.update(pack.encounters[layer.encounter].tier for layer in layers if layer.encounter)
    held.update("anchor" for layer in layers if layer.minigame)
    tiers = {feat_for_winning(tier): tier.word for tier in FIGHT_NODES if tier.word not in facts.ambushes}
    return {feat: held[word] for feat, word in (tiers | {Feat.MINIGAMES_WON: "anchor"}).items()}


def _useless_parts(facts: PackFacts, entry: EntryParts, path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    part = written_at(facts.pack, path)
    may_have = [name for name in _WORKING_PARTS if hasattr(part, name)]
    # A card may be meant only to clog a deck, a body only to be hit, and an event or a keyword only to be read.
    may_be_blank = entry.kind in ("cards", "enemies", "constructs", "events", "keywords")
    is_counter = entry.kind == "statuses" and (bool(facts.status(entry.id).counted) or part.owner == "card")
    if may_have and not may_be_blank and not is_counter and not any(getattr(part, name) for name in may_have):
        yield (path, f"does nothing. Give it {' or '.join(map(repr, may_have))}, or remove it.")
    for number, trigger in enumerate(getattr(part, "triggers", ())):
        if not trigger.effects and not trigger.spends:
            yield ((*path, "triggers", number, "effects"), "is empty, so the trigger does nothing. Add one.")
    for name in getattr(part, "values", ()):
        if (*path, "values", name) not in facts.index.used_values:
            yield ((*path, "values", name), f"no formula reads it. Write '{name}' in an effect, or remove it.")
    if path[2:] == ("passive",) and part.requires is not None and not part.effects:
        yield ((*path, "requires"), "guards only 'effects', and there are none. Give a trigger an 'if'.")
    if entry.kind == "services" and part.points > facts.pack.rules.stability_points:
        yield ((*path, "points"), "is more than a visit has. Lower it, or raise the rules' stability points.")


def _useless_in_card(entry: EntryParts, path: KeyPath, card: Card) -> Iterator[tuple[KeyPath, str]]:
    upgrade = card.upgrade
    if not is_playable(card, 0) and not is_playable(card, 1):
        what, advice = ("a Scar", "Change its type") if card.type == "scar" else ("this card", "Remove 'unplayable'")
        for name in (*_WORKING_PARTS, "requires"):
            if getattr(card, name) and (name != "triggers" or not any(rule.place for rule in card.triggers)):
                yield ((*path, name), f"{what} cannot be played, so this never acts. {advice}, or remove this.")
    deploys = any(row.verb == Verb.DEPLOY for row in entry.rows)
    for at, words in ((path, card.keywords), ((*path, "upgrade"), (upgrade and upgrade.keywords) or [])):
        if "retain" in words and "fleeting" in words:
            yield ((*at, "keywords"), RETAIN_WINS)
        elif "exhaust" in words and card.type == "power" and not deploys:
            yield ((*at, "keywords"), "a Power stays on the board, and so never exhausts. Remove 'exhaust'.")
    if upgrade and not deploys:
        same_values = card.values | (upgrade.model_extra or {}) == card.values
        same_words = upgrade.keywords is None or set(upgrade.keywords) == set(card.keywords)
        is_read = any(seen == GAME_NAMES["card.upgraded"] for _, seen in entry.readings)
        if (
            same_values
            and same_words
            and upgrade.cost in (None, card.cost)
            and not is_read
            and not card.upgrade_counter
        ):
            yield ((*path, "upgrade"), "changes nothing. Give a new cost, value or keywords, or remove it.")


def _useless_in_class(facts: PackFacts, path: KeyPath, hero: HeroClass) -> Iterator[tuple[KeyPath, str]]:
    if not any(hero.deck.values()):
        yield ((*path, "deck"), "is empty, so the class has no cards of its own to play. Add some cards to it.")
    if not hero.ultimate or not (charge := hero.ultimate.charge).needed:
        return
    at, most = (*path, "ultimate", "charge"), facts.pack.rules.plays_per_turn
    verb = {"mutations": Verb.MUTATE, "constructs_deployed_or_lost": Verb.DEPLOY}.get(charge.by)
    if verb and verb not in facts.verbs:
        yield (at, f"never fills, since no effect in the pack is a '{verb.word}'. Add one, or change 'by'.")
    elif (charge.by, charge.per) == ("cards_played", "turn") and charge.needed > most:
        yield (at, f"never fills, since a turn has at most {most} plays. Lower 'needed'.")
