"""How triggers, modifiers, capacities and the built-in statuses are worded, and what a summary assumes about them."""

from typing import NamedTuple

from echospire_sim.core import limits
from echospire_sim.core.limits import Capacity
from echospire_sim.core.vocabulary import Modifier, Status, Trigger


class TriggerSpec(NamedTuple):
    phrase: str
    # How often it fires in a typical turn; 0 for once in a fight or less.
    per_turn: float
    # What `target` is, if anything, as rules text names it.
    target: str = ""
    card: bool = False
    in_fight: bool = True
    # What `event.amount` is, if anything.
    amount: str = ""


TRIGGERS = {
    Trigger.COMBAT_START: TriggerSpec("at the start of combat", 0),
    Trigger.TURN_START: TriggerSpec("at the start of each turn", 1),
    Trigger.ALLIES_ACT: TriggerSpec("when allies act each turn", 1),
    Trigger.HAND_DRAWN: TriggerSpec("after the turn's hand is drawn", 1),
    Trigger.TURN_END: TriggerSpec("at the end of each turn", 1),
    Trigger.ROUND_END: TriggerSpec("after enemies act", 1),
    Trigger.COMBAT_WON: TriggerSpec("when a fight is won", 0),
    Trigger.CARD_PLAYED: TriggerSpec("when a card is played", 3.2, "the card's target", card=True),
    Trigger.CARD_DRAWN: TriggerSpec("when a card is drawn", 5, card=True),
    Trigger.CARD_DISCARDED: TriggerSpec("when a card reaches the discard pile", 4.5, card=True),
    Trigger.CARD_EXHAUSTED: TriggerSpec("when a card is exhausted", 0.6, card=True),
    Trigger.CARD_MUTATED: TriggerSpec("when a card mutates", 0.9, card=True),
    Trigger.SHUFFLED: TriggerSpec("when the discard pile is reshuffled", 0.3),
    Trigger.ABILITY_USED: TriggerSpec("when an innate or ultimate is used", 0.3),
    Trigger.OVERLOADED: TriggerSpec("when Overload is gained", 0.5, amount="the stacks gained"),
    Trigger.LOCK_SPENT: TriggerSpec("when Echo-Lock is cashed in", 0.4, "that enemy", card=True),
    Trigger.CONSTRUCT_DEPLOYED: TriggerSpec("when a Construct is deployed", 0.6, "the Construct", card=True),
    Trigger.CONSTRUCT_LOST: TriggerSpec("when a Construct is destroyed", 0.3, "its destroyer", card=True),
    Trigger.ENEMY_DIED: TriggerSpec("when an enemy dies", 0.25),
    Trigger.SHOP_ENTERED: TriggerSpec("on entering a Black Market", 0, in_fight=False),
    Trigger.SANCTUARY_ENTERED: TriggerSpec("on entering a Sanctuary", 0, in_fight=False),
    Trigger.BLOCK_GAINED: TriggerSpec("on gaining Block", 1.4, amount="the Block gained"),
    Trigger.BLOCK_BROKEN: TriggerSpec("when a hit breaks its Block", 0.4, "the attacker", amount="the Block broken"),
    Trigger.ATTACKED: TriggerSpec("when attacked", 1.4, "the attacker", amount="the damage, before Block"),
    Trigger.HP_LOST: TriggerSpec("on losing HP", 0.7, "the source", amount="the HP lost"),
    Trigger.VENTED: TriggerSpec("on venting Density", 0.3, amount="the stacks spent"),
    Trigger.DIED: TriggerSpec("on dying", 0, "the killer"),
}

# `{}` is the amount, with its sign.
MODIFIERS = {
    Modifier.ENERGY: "{} Energy each turn",
    Modifier.DRAW: "{} cards drawn each turn",
    Modifier.BLOCK_BONUS: "{} Block from cards",
    Modifier.BLOCK_KEPT: "{} Block kept between turns",
    Modifier.CONSTRUCT_SLOTS: "{} Construct slots",
    Modifier.BLOCK_CAP: "Block cannot exceed {}",
    Modifier.DAMAGE_PERCENT: "{}% to all damage dealt",
    Modifier.ATTACK_PERCENT: "{}% to attack damage",
    Modifier.DAMAGE_TAKEN_PERCENT: "{}% to damage taken",
}

STATUS_NAMES = {status: status.word.replace("_", " ").title() for status in Status} | {Status.ECHO_LOCK: "Echo-Lock"}
DEBUFFS = {Status.BREACH, Status.DRAG, Status.STASIS, Status.ECHO_LOCK}
# With those that a hero's own cards bring on them.
HARMFUL_STATUSES = DEBUFFS | {Status.OVERLOAD, Status.NO_CARD_BLOCK}

CAPACITY_NAMES = {
    Capacity.DECK: f"The limit of {limits.MAX_DECK} cards in a deck",
    Capacity.FIGHT_CARDS: f"The limit of {limits.MAX_FIGHT_CARDS} cards in a fight",
    Capacity.DIFFERENT_CARDS: f"The limit of {limits.MAX_CARD_ROWS - 1} different cards in a run",
    Capacity.STATUSES: f"The limit of {limits.MAX_AURAS} relics, Powers and statuses at once",
    Capacity.OFFERS: f"The limit of {limits.MAX_OFFER_ROWS:,} things offered in a run",
    Capacity.PICKUPS: f"The limit of {limits.MAX_FRAMES} relics picked up at once",
    Capacity.DEATHS: f"The limit of {limits.MAX_GRAVES} dead with triggers still to resolve",
}
