"""Whether an effect on cards can find a card, and can do anything to it."""

from typing import NamedTuple

from echospire_sim.core.groups import CARD_VERBS
from echospire_sim.core.vocabulary import Keyword, Selection, Trigger, Verb, Zone
from echospire_sim.ruleset.plans.effects import EffectPlan
from echospire_sim.ruleset.schema.modifiers import QUANTITIES
from echospire_sim.ruleset.warnings.contexts import Bodies, EffectContext, Phase
from echospire_sim.ruleset.warnings.effect_lists import EffectList, keywords
from echospire_sim.ruleset.warnings.facts import PackFacts

_PILES = frozenset({Zone.DRAW, Zone.HAND, Zone.DISCARD, Zone.EXHAUST, Zone.ARCHIVE})
_TRIGGER_PILES = {
    Trigger.CARD_DRAWN: frozenset({Zone.HAND}),
    Trigger.CARD_DISCARDED: frozenset({Zone.DISCARD}),
    Trigger.CARD_EXHAUSTED: frozenset({Zone.EXHAUST}),
    Trigger.CARD_MUTATED: _PILES,
    Trigger.CARD_ADDED: frozenset({Zone.DECK}),
    Trigger.CONSTRUCT_LOST: frozenset({Zone.DISCARD, Zone.EXHAUST}),
}
_WITH_HAND = (Phase.HAND_DRAWN, Phase.ACTION, Phase.TURN_END, Phase.VIP_DEAD, Phase.OVER)
_FOR_ONE_TURN = Keyword.FREE | Keyword.LASTING


class CurrentCard(NamedTuple):
    """The card that `cards: it` and the `card.` names mean."""

    # Where it may be: nowhere if there is none, and BOARD for a card that has just been played.
    piles: frozenset[Zone] = frozenset()
    has_mutated: bool = False


def first_card(effects: EffectList) -> CurrentCard:
    if effects.modifier:
        return CurrentCard(_PILES | {Zone.BOARD}) if QUANTITIES[effects.modifier.quantity].card else CurrentCard()
    if effects.trigger and effects.trigger.place is not None and not effects.trigger.spec.card:
        return CurrentCard(_PILES)
    has_card = effects.trigger.spec.card if effects.trigger else effects.entry.kind in ("cards", "keywords")
    piles = _TRIGGER_PILES.get(effects.when or Trigger.CARD_PLAYED, frozenset({Zone.BOARD}))
    return CurrentCard(piles, effects.when == Trigger.CARD_MUTATED) if has_card else CurrentCard()


def card_after(card: CurrentCard, row: EffectPlan) -> CurrentCard:
    """What `it` means after a row."""
    if row.verb not in CARD_VERBS and row.verb != Verb.CREATE:
        return card
    stays = row.selection == Selection.IT
    if row.verb == Verb.PLAY or row.selection == Selection.THIS:
        piles = _PILES | {Zone.BOARD}
    elif row.verb == Verb.REMOVE:
        piles = frozenset[Zone]()
    elif row.verb in (Verb.MOVE, Verb.CREATE) or (row.verb == Verb.COPY and row.into != Zone.DECK):
        piles = frozenset({_pile(row.into)})
    else:
        piles = card.piles if stays else frozenset({row.zone})
    # A full hand sends a card to the discard pile.
    piles |= {Zone.DISCARD} if row.into == Zone.HAND and row.verb in (Verb.MOVE, Verb.CREATE, Verb.COPY) else set()
    may_skip = stays or row.condition != 1 or not isinstance(row.times, int)
    return CurrentCard(piles | card.piles if may_skip else piles, card.has_mutated and stays)


def _pile(zone: Zone) -> Zone:
    return Zone.DRAW if zone in (Zone.DRAW_TOP, Zone.DRAW_BOTTOM) else zone


def finds_no_card(
    facts: PackFacts, effects: EffectList, row: EffectPlan, context: EffectContext, card: CurrentCard
) -> str | None:
    if row.selection == Selection.IT:
        return _misses_current_card(row, card)
    if row.selection == Selection.THIS:
        return None
    if row.zone == Zone.ARCHIVE and not facts.steals:
        return "nothing in the pack puts a card in the archive. Add a 'move' effect with 'into' set to archive."
    # An enemy sees a fight won only by being outlasted, which is at the end of a round.
    is_outlasted = context.phase == Phase.OVER and context.actor == Bodies.ENEMY
    is_asked = row.selection == Selection.CHOSEN and row.zone != Zone.DECK
    if effects.when == Trigger.COMBAT_WON and is_asked and row.into == Zone.DECK and not is_outlasted:
        return "once the enemies are dead, nobody is asked to pick from a fight's piles. Set 'from' to deck."
    if row.zone in (Zone.DECK, Zone.DRAW) or _is_filled(effects, row, context):
        return None
    if context.phase == Phase.COMBAT_START:
        return "every card is still in the draw pile when a fight starts. Set 'from' to draw, or use hand_drawn."
    if row.zone == Zone.DISCARD and effects.when == Trigger.SHUFFLED:
        return "the discard pile has just become the draw pile. Set 'from' to draw."
    if row.zone == Zone.HAND and (context.phase not in _WITH_HAND or is_outlasted):
        advice = "Give the hero a status that does it at hand_drawn." if effects.when is None else "Use hand_drawn."
        return f"the hand has been discarded by then, so this finds no card but a retained one. {advice}"
    return None


def _is_filled(effects: EffectList, row: EffectPlan, context: EffectContext) -> bool:
    """Whether another effect of the entry may have put a card in the pile that this one looks in, or kept one there."""
    for other in effects.entry.rows:
        if other.path == row.path:
            continue
        if row.zone == Zone.HAND and other.grant & Keyword.RETAIN:
            return True
        is_in_list = other.path[: len(effects.path)] == effects.path
        may_come_first = not effects.is_later(other.path, row) if is_in_list else not _are_moves(row, other)
        # A draw that comes after the hand is discarded waits for the next hand.
        draws = other.verb == Verb.DRAW and row.zone == Zone.HAND and context.phase.is_before(Phase.ENEMIES)
        adds = other.verb in (Verb.MOVE, Verb.COPY, Verb.CREATE) and other.into == row.zone
        if may_come_first and (draws or adds):
            return True
    return False


def _are_moves(*rows: EffectPlan) -> bool:
    return all(row.path[2:3] == ("moves",) for row in rows)


def _misses_current_card(row: EffectPlan, card: CurrentCard) -> str | None:
    if not card.piles:
        return "there is no card here for 'it' to mean. Set 'cards' to chosen, random or all."
    if row.zone == Zone.DECK:
        advice = "Write exhaust, or pick from the deck with 'cards' set to chosen."
        return None if Zone.DECK in card.piles else f"'it' is a card of this fight, and not one of the deck. {advice}"
    piles = card.piles - {Zone.DECK}
    if not piles:
        return "'it' is a card of the deck, which is none of a fight's piles. Set 'from' to deck, or make it in a pile."
    if row.look != 0 and Zone.DRAW not in piles:
        return "'it' is not in the draw pile. Remove 'look' and 'from'."
    if not row.anywhere and not piles & {row.zone, Zone.BOARD}:
        return f"'it' is not in the {row.zone.word} pile by then. Remove 'from', and it is found wherever it is."
    if row.anywhere and row.verb == Verb.MOVE and piles == {row.into}:
        return "'it' is there already. Move it to another pile, or change it where it lies with 'modify'."
    if row.verb == Verb.MUTATE and card.has_mutated:
        return "'it' is an Anomaly by then, and cannot mutate again. Set 'cards' to random."
    return None


def changes_no_card(effects: EffectList, row: EffectPlan, context: EffectContext, card: CurrentCard) -> str | None:
    """For an effect that finds a card. What its `grant` and `cost` do is all that may be left of it."""
    if row.look != 0 or row.verb not in (Verb.MODIFY, Verb.MOVE):
        return None
    if row.verb == Verb.MODIFY and row.on_card:
        return None
    if row.verb == Verb.MODIFY and not row.grant and not row.surcharge:
        return "'modify' changes nothing by itself. Add 'grant', 'cost' or 'status'."
    is_in_play = row.selection == Selection.IT and card.piles == {Zone.BOARD}
    if is_in_play and (row.verb, row.grant, row.surcharge) == (Verb.MODIFY, Keyword.FREE, 0):
        return "'it' has been paid for, and free ends with this play. Move it into the hand with the same 'grant'."
    if row.grant & ~_FOR_ONE_TURN or ((row.grant or row.surcharge) and not ends_unused(row, context)):
        return None
    return ends_unused(row, context) if row.verb == Verb.MODIFY else _useless_move(effects, row, context, card)


def _useless_move(effects: EffectList, row: EffectPlan, context: EffectContext, card: CurrentCard) -> str | None:
    if row.selection == Selection.THIS and not effects.is_played:
        return None
    piles = {Zone.BOARD if row.selection == Selection.THIS else row.zone}
    if row.selection == Selection.IT:
        piles = {pile for pile in card.piles if row.anywhere or pile in (row.zone, Zone.BOARD)}
    # Putting back the whole draw pile shuffles it.
    if piles == {row.into} and (row.into, row.selection) != (Zone.DRAW, Selection.ALL):
        return f"it moves cards from the {row.into.word} pile into the same pile. Change 'from' or 'into'."
    if context.phase == Phase.TURN_END and piles | {row.into} == {Zone.HAND, Zone.DISCARD}:
        return "the hand is about to be discarded, all but its retained cards. Use hand_drawn."
    if (piles, row.into) == ({Zone.BOARD}, Zone.DISCARD) and row is effects.rows[-1] and _is_discarded(effects):
        return "the card is discarded once it has been played in any case. Remove this effect."
    return None


def _is_discarded(effects: EffectList) -> bool:
    written = effects.entry.written
    if not effects.is_played or effects.entry.kind != "cards" or written.type == "power" or written.anomaly:
        return False
    deploys = any(row.verb == Verb.DEPLOY for row in effects.rows)
    return not deploys and "exhaust" not in keywords(written, effects.version)


def ends_unused(row: EffectPlan, context: EffectContext) -> str | None:
    if context.phase.is_after(Phase.ACTION) and (row.surcharge or row.grant & _FOR_ONE_TURN):
        return "'cost', free and lasting end with the round, before another card is played. Do it at hand_drawn."
    return None
