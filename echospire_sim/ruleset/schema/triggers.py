"""How triggers and capacities are worded."""

from typing import NamedTuple

from echospire_sim.core import limits
from echospire_sim.core.limits import Capacity
from echospire_sim.core.vocabulary import Trigger


class TriggerSpec(NamedTuple):
    phrase: str
    # What `target` is, if anything, as rules text names it.
    target: str = ""
    card: bool = False
    in_fight: bool = True
    # What `event.amount` is, if anything.
    amount: str = ""
    # Which `event.` name says more of it, if any does.
    subject: str = ""


TRIGGERS = {
    Trigger.COMBAT_START: TriggerSpec("at the start of combat"),
    Trigger.TURN_START: TriggerSpec("at the start of each turn"),
    Trigger.ALLIES_ACT: TriggerSpec("when allies act each turn"),
    Trigger.HAND_DRAWN: TriggerSpec("after the turn's hand is drawn"),
    Trigger.TURN_END: TriggerSpec("at the end of each turn"),
    Trigger.ROUND_END: TriggerSpec("after enemies act"),
    Trigger.COMBAT_WON: TriggerSpec("when a fight is won"),
    Trigger.CARD_PLAYED: TriggerSpec("when a card is played", "the card's target", card=True, subject="again"),
    Trigger.CARD_DRAWN: TriggerSpec("when a card is drawn", card=True),
    Trigger.CARD_DISCARDED: TriggerSpec("when a card reaches the discard pile", card=True),
    Trigger.CARD_EXHAUSTED: TriggerSpec("when a card is exhausted", card=True),
    Trigger.CARD_MUTATED: TriggerSpec("when a card mutates", card=True),
    Trigger.SHUFFLED: TriggerSpec("when the discard pile is reshuffled"),
    Trigger.ABILITY_USED: TriggerSpec("when an innate or ultimate is used"),
    Trigger.STATUS_APPLIED: TriggerSpec(
        "when {status} is gained", "whoever gained it", amount="the stacks gained", subject="status"
    ),
    Trigger.STATUS_SPENT: TriggerSpec(
        "when {status} is cashed in", "its holder", card=True, amount="the stacks spent", subject="status"
    ),
    Trigger.CONSTRUCT_DEPLOYED: TriggerSpec("when a Construct is deployed", "the Construct", card=True),
    Trigger.CONSTRUCT_LOST: TriggerSpec("when a Construct is destroyed", "its destroyer", card=True),
    Trigger.ENEMY_DIED: TriggerSpec("when an enemy dies"),
    Trigger.SHOP_ENTERED: TriggerSpec("on entering a Black Market", in_fight=False),
    Trigger.SANCTUARY_ENTERED: TriggerSpec("on entering a Sanctuary", in_fight=False),
    Trigger.BLOCK_GAINED: TriggerSpec("on gaining Block", amount="the Block gained"),
    Trigger.BLOCK_BROKEN: TriggerSpec("when a hit breaks its Block", "the attacker", amount="the Block broken"),
    Trigger.ATTACKED: TriggerSpec("when attacked", "the attacker", amount="the damage, before Block"),
    Trigger.HP_LOST: TriggerSpec("on losing HP", "the source", amount="the HP lost", subject="attack"),
    Trigger.STATUS_LOST: TriggerSpec("on losing {status}", amount="the stacks lost", subject="status"),
    Trigger.DIED: TriggerSpec("on dying", "the killer"),
    Trigger.STATUS_GAINED: TriggerSpec(
        "on gaining {status}", "the giver", amount="the stacks gained", subject="status"
    ),
    Trigger.BLOCKED: TriggerSpec("when its Block stops an enemy's hit whole", "the attacker", amount="the damage"),
    Trigger.CARD_STARTED: TriggerSpec(
        "as a card is played, before its effects",
        "the card's target",
        card=True,
        amount="its cost",
        subject="again",
    ),
    Trigger.CONSUMABLE_USED: TriggerSpec("when a consumable is used"),
    Trigger.NODE_ENTERED: TriggerSpec("on reaching a node", in_fight=False, subject="node"),
    Trigger.REWARD_OFFERED: TriggerSpec(
        "when a fight's loot is taken", in_fight=False, amount="the consumables dropped", subject="node"
    ),
    Trigger.CARD_OFFERED: TriggerSpec("for each card offered as a reward", in_fight=False, subject="rarity"),
    Trigger.GOLD_GAINED: TriggerSpec("on gaining gold", in_fight=False, amount="the gold gained"),
    Trigger.GOLD_SPENT: TriggerSpec("on spending or losing gold", in_fight=False, amount="the gold lost"),
    Trigger.CARD_ADDED: TriggerSpec("when a card joins the deck", card=True, in_fight=False),
    Trigger.CARD_SOLD: TriggerSpec("when a shop takes a card", in_fight=False, amount="its price"),
    Trigger.SERVICE_TAKEN: TriggerSpec("on taking a Sanctuary's service", in_fight=False),
}

# A word that stands for a trigger and its status, as a verb may preset another's fields.
PRESETS = {
    "overloaded": (
        Trigger.STATUS_APPLIED,
        "overload",
        TriggerSpec("when Overload is gained", amount="the stacks gained"),
    ),
    "lock_spent": (
        Trigger.STATUS_SPENT,
        "echo_lock",
        TriggerSpec("when Echo-Lock is cashed in", "that enemy", card=True),
    ),
    "vented": (Trigger.STATUS_LOST, "density", TriggerSpec("on venting Density", amount="the stacks spent")),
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
