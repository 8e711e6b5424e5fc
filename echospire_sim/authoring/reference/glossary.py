"""What the words of content mean, for editors' hints, the reference and a player's help."""

EFFECT_FIELDS = {
    "do": "The verb.",
    "if": "A formula. The effect is skipped when it gives 0.",
    "times": "A formula: how often the effect happens.",
    "save": "A name by which later formulas in this list read the effect's result.",
    "to": "Whom it reaches.",
    "tag": "Narrows a group to the enemies or Constructs with this tag.",
    "amount": "A formula: how much, or how many.",
    "attack": "Whether the modifiers of attacks apply.",
    "status": "A status's id.",
    "card": "A card's id.",
    "construct": "A Construct's id.",
    "enemy": "An enemy's id.",
    "relic": "A relic's id.",
    "consumable": "A consumable's id.",
    "encounter": "An encounter's id.",
    "rarity": "Draws a random item of this rarity.",
    "move": "The id of one of this enemy's moves.",
    "hp": "A formula: the HP of the enemy that is summoned.",
    "stacks": "A formula: the stacks of `status` that each card gains.",
    "again": "Whether the card's effects happen once more, with the card left where it is.",
    "cards": "How the cards are picked. `it` is the card that set off the trigger, or that was last picked or made.",
    "from": "The pile that the cards are in.",
    "into": "The pile that the cards go to.",
    "look": "A formula: pick among only this many from the top of the draw pile.",
    "only": "A formula that each card, or each body of a group, must meet. It reads `card.` or `target.` names.",
    "optional": "Whether the player may pick fewer.",
    "legendary": "Whether to draw from the legendary Anomalies.",
    "grant": "Keywords that the cards gain.",
    "cost": "A change to the cards' cost.",
    "options": "What the player chooses among: each has `id`, `name` and `effects`.",
}

TARGETS = {
    "target": "The enemy that the player picks, the victim of an enemy's move, or a trigger's target",
    "self": "Whoever acts, or holds the status",
    "hero": "The hero",
    "vip": "The VIP of a protection encounter",
    "all_enemies": "Everyone on the other side from whoever acts",
    "random_enemy": "One of the other side, drawn again for each hit",
    "allies": "The others on the side of whoever acts",
    "random_ally": "One of those allies",
    "constructs": "Every Construct",
    "construct": "The Construct that the player picks",
    "card": "The card that `cards: it` means",
    "this_card": "The card that the effect is written on",
}

PILES = {
    "draw": "The draw pile",
    "hand": "The hand",
    "discard": "The discard pile",
    "exhaust": "Cards that are out of this fight",
    "archive": "Cards that enemies have stolen",
    "deck": "The run's deck, and the only pile outside a fight",
    "draw_top": "The top of the draw pile",
    "draw_bottom": "The bottom of the draw pile",
}

# The names of formulas that take an id of the pack's.
NAME_PATTERNS = {
    "`OWNER.STATUS`": "its stacks of a status",
    "`OWNER.TAG`, `OWNER.minion`": "whether it has the tag, or is a minion",
    "`run.STATUS`": "the stacks of a status that the run owns",
    "`card.STATUS`, `this_card.STATUS`": "the stacks of a status that cards own",
    "`card.TAG`, `card.KEYWORD`": "whether the card has the tag, or the pack's keyword",
    "`x`": "the Energy paid for a card that has `x_cost`",
    "`streak.MOVE`": "how many times running an enemy has just made this move",
    "`since.MOVE`": "how many other moves an enemy has made since this one",
    "`copies.CARD`": "your copies of a card",
    "`rules.NAME`": "a number from the rules",
}

# The rest is for players. A client puts each rule's number in the place of its name.
KEYWORDS = {
    "exhaust": "Out of the fight once it is played",
    "retain": "Stays in the hand at the end of the turn",
    "unplayable": "Cannot be played",
    "fleeting": "Exhausted if it is still in the hand at the end of the turn",
    "unique": "Cannot be copied, and the deck cannot gain a second",
    "innate": "Starts each fight on top of the draw pile",
    "free": "Costs 0 for one play in this turn",
    "lasting": "Does not exhaust for one play in this turn",
    "anomaly": "A card that Mutation made. It has Exhaust, and cannot mutate again",
}

TERMS = {
    "Attack": "A card whose hits are changed by Strength, Breach and Drag",
    "Block": "Stops damage before it reaches HP, and is lost at the end of the round",
    "Burnout": "Lose `rules.burnout_damage` HP for each stack of Overload that the turn's Energy cannot repay",
    "Consumable": "Used once, for no Energy. You can carry `rules.consumable_slots`",
    "Construct": "An ally with HP that fires once a turn. They share `rules.construct_slots` slots",
    "Energy": "Pays for cards. It is refilled each turn, and does not carry over",
    "Environment": "In force for the whole of a realm",
    "Innate": "The class's ability. It costs no Energy, and is ready again after its cooldown",
    "Intent": "What an enemy will do when you end the turn. Its damage is of all its hits together, before your Block",
    "Mutate": "The card becomes a random Anomaly for the rest of the fight, and loses its upgrade and splice",
    "Passive": "The faction's ability. It works by itself, or is a free action",
    "Power": "A card that stays on the board, and in force, for the rest of the fight",
    "Relic": "In force for the rest of the run",
    "Scar": "A card that cannot be played or sold",
    "Skill": "A card that is neither an Attack nor a Power",
    "Splice": "A shop's lasting change to one card: Exhaust, Retain, or `rules.splice_damage` more on each hit",
    "Stability": "The `rules.stability_points` points that a sanctuary gives for its services. What is left is lost",
    "Ultimate": "The class's great ability. It needs a full charge, costs no Energy, and works once in a fight",
    "Vent": "Spend Density",
    "VIP": "The one whom you protect. Your Block does not cover them, and if they die the fight ends with a penalty",
}

NODES = {
    "skirmish": "An ordinary fight",
    "protection": "A fight in which a VIP has to be kept alive",
    "elite": "A hard fight, with better loot",
    "boss": "The fight that ends the realm",
    "anomaly": "An event",
    "sanctuary": "Spend Stability on services, such as healing or an upgrade",
    "shop": "Buy, sell and splice",
    "anchor": "A mini-game. Won or lost, it lifts the fog from the realm",
}
