"""How triggers and capacities are worded, and what a summary assumes about them."""

from typing import NamedTuple

from echospire_sim.core import limits
from echospire_sim.core.limits import Capacity
from echospire_sim.core.vocabulary import Trigger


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
    # Which `event.` name says more of it, if any does.
    subject: str = ""


TRIGGERS = {
    Trigger.COMBAT_START: TriggerSpec("at the start of combat", 0),
    Trigger.TURN_START: TriggerSpec("at the start of each turn", 1),
    Trigger.ALLIES_ACT: TriggerSpec("when allies act each turn", 1),
    Trigger.HAND_DRAWN: TriggerSpec("after the turn's hand is drawn", 1),
    Trigger.TURN_END: TriggerSpec("at the end of each turn", 1),
    Trigger.ROUND_END: TriggerSpec("after enemies act", 1),
    Trigger.COMBAT_WON: TriggerSpec("when a fight is won", 0),
    Trigger.CARD_PLAYED: TriggerSpec("when a card is played", 3.2, "the card's target", card=True, subject="again"),
    Trigger.CARD_DRAWN: TriggerSpec("when a card is drawn", 5, card=True),
    Trigger.CARD_DISCARDED: TriggerSpec("when a card reaches the discard pile", 4.5, card=True),
    Trigger.CARD_EXHAUSTED: TriggerSpec("when a card is exhausted", 0.6, card=True),
    Trigger.CARD_MUTATED: TriggerSpec("when a card mutates", 0.9, card=True),
    Trigger.SHUFFLED: TriggerSpec("when the discard pile is reshuffled", 0.3),
    Trigger.ABILITY_USED: TriggerSpec("when an innate or ultimate is used", 0.3),
    Trigger.STATUS_APPLIED: TriggerSpec(
        "when {status} is gained", 0.5, "whoever gained it", amount="the stacks gained", subject="status"
    ),
    Trigger.STATUS_SPENT: TriggerSpec(
        "when {status} is cashed in", 0.4, "its holder", card=True, amount="the stacks spent", subject="status"
    ),
    Trigger.CONSTRUCT_DEPLOYED: TriggerSpec("when a Construct is deployed", 0.6, "the Construct", card=True),
    Trigger.CONSTRUCT_LOST: TriggerSpec("when a Construct is destroyed", 0.3, "its destroyer", card=True),
    Trigger.ENEMY_DIED: TriggerSpec("when an enemy dies", 0.25),
    Trigger.SHOP_ENTERED: TriggerSpec("on entering a Black Market", 0, in_fight=False),
    Trigger.SANCTUARY_ENTERED: TriggerSpec("on entering a Sanctuary", 0, in_fight=False),
    Trigger.BLOCK_GAINED: TriggerSpec("on gaining Block", 1.4, amount="the Block gained"),
    Trigger.BLOCK_BROKEN: TriggerSpec("when a hit breaks its Block", 0.4, "the attacker", amount="the Block broken"),
    Trigger.ATTACKED: TriggerSpec("when attacked", 1.4, "the attacker", amount="the damage, before Block"),
    Trigger.HP_LOST: TriggerSpec("on losing HP", 0.7, "the source", amount="the HP lost", subject="attack"),
    Trigger.STATUS_LOST: TriggerSpec("on losing {status}", 0.3, amount="the stacks lost", subject="status"),
    Trigger.DIED: TriggerSpec("on dying", 0, "the killer"),
    Trigger.STATUS_GAINED: TriggerSpec(
        "on gaining {status}", 0.5, "the giver", amount="the stacks gained", subject="status"
    ),
    Trigger.BLOCKED: TriggerSpec("when its Block stops an enemy's hit whole", 0.7, "the attacker", amount="the damage"),
    Trigger.CARD_STARTED: TriggerSpec(
        "as a card is played, before its effects",
        3.2,
        "the card's target",
        card=True,
        amount="its cost",
        subject="again",
    ),
    Trigger.CONSUMABLE_USED: TriggerSpec("when a consumable is used", 0.05),
    Trigger.NODE_ENTERED: TriggerSpec("on reaching a node", 0, in_fight=False, subject="node"),
    Trigger.REWARD_OFFERED: TriggerSpec(
        "when a fight's loot is taken", 0, in_fight=False, amount="the consumables dropped", subject="node"
    ),
    Trigger.CARD_OFFERED: TriggerSpec("for each card offered as a reward", 0, in_fight=False, subject="rarity"),
    Trigger.GOLD_GAINED: TriggerSpec("on gaining gold", 0, in_fight=False, amount="the gold gained"),
    Trigger.GOLD_SPENT: TriggerSpec("on spending or losing gold", 0, in_fight=False, amount="the gold lost"),
    Trigger.CARD_ADDED: TriggerSpec("when a card joins the deck", 0, card=True, in_fight=False),
    Trigger.CARD_SOLD: TriggerSpec("when a shop takes a card", 0, in_fight=False, amount="its price"),
    Trigger.SERVICE_TAKEN: TriggerSpec("on taking a Sanctuary's service", 0, in_fight=False),
}

# A word that stands for a trigger and its status, as a verb may preset another's fields.
PRESETS = {
    "overloaded": (
        Trigger.STATUS_APPLIED,
        "overload",
        TriggerSpec("when Overload is gained", 0.5, amount="the stacks gained"),
    ),
    "lock_spent": (
        Trigger.STATUS_SPENT,
        "echo_lock",
        TriggerSpec("when Echo-Lock is cashed in", 0.4, "that enemy", card=True),
    ),
    "vented": (Trigger.STATUS_LOST, "density", TriggerSpec("on venting Density", 0.3, amount="the stacks spent")),
}

CAPACITY_NAMES = {
    Capacity.DECK: f"The limit of {limits.MAX_DECK} cards in a deck",
    Capacity.FIGHT_CARDS: f"The limit of {limits.MAX_FIGHT_CARDS} cards in a fight",
    Capacity.DIFFERENT_CARDS: f"The limit of {limits.MAX_CARD_ROWS - 1} different cards in a run",
    Capacity.STATUSES: f"The limit of {limits.MAX_AURAS} relics, Powers and statuses at once",
    Capacity.OFFERS: f"The limit of {limits.MAX_OFFER_ROWS:,} things offered in a run",
    Capacity.PICKUPS: f"The limit of {limits.MAX_FRAMES} relics picked up at once",
    Capacity.DEATHS: f"The limit of {limits.MAX_GRAVES} dead with triggers still to resolve",
    Capacity.CARD_STATUSES: f"The limit of {limits.MAX_CARD_STATUSES} different statuses on one card",
    Capacity.MODIFIERS: f"The limit of {limits.MAX_ACTIVE_MODIFIERS} modifiers that replace one quantity or act on it",
    Capacity.WAITING_PLAYS: f"The limit of {limits.MAX_WAITING_PLAYS} cards that effects have played, waiting at once",
}
