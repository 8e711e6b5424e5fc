"""What the words of content mean, for editors' hints and the reference."""

EFFECT_FIELDS = {
    "do": "The verb.",
    "if": "A formula. The effect is skipped when it gives 0.",
    "times": "A formula: how often the effect happens.",
    "save": "A name by which later formulas in this list read the effect's result.",
    "to": "Whom it reaches.",
    "tag": "Narrows a group to the enemies or Constructs with this tag.",
    "amount": "A formula: how much, or how many.",
    "attack": "Whether Strength, Breach and Drag apply.",
    "status": "A built-in status, or the id of one in `statuses`.",
    "card": "A card's id.",
    "construct": "A Construct's id.",
    "enemy": "An enemy's id.",
    "relic": "A relic's id.",
    "consumable": "A consumable's id.",
    "encounter": "An encounter's id.",
    "rarity": "Draws a random item of this rarity.",
    "cards": "How the cards are picked. `it` is the card that set off the trigger, or that was last picked or made.",
    "from": "The pile that the cards are in.",
    "into": "The pile that the cards go to.",
    "look": "A formula: pick among only this many from the top of the draw pile.",
    "only": "A formula over `card.` names that a card must meet to be picked.",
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

STATUSES = {
    "strength": "Adds its stacks to each hit of an attack",
    "breach": "Takes `rules.breach_percent` more from attacks",
    "drag": "Deals `rules.drag_percent` less with attacks",
    "stasis": "Keeps its Block and loses its next action",
    "stasis_immunity": "Refuses Stasis",
    "intercept": "Takes every enemy attack that has a single victim",
    "density": "Each stack keeps 1 Block between turns",
    "echo_lock": "When full, multiplies the next Attack on the holder and lets it past Block",
    "overload": "Energy owed to the next turn",
    "evasion": "Each stack cancels a hit",
    "no_card_block": "Gains no Block from playing cards",
    "drag_field": "Attacks on the holder suffer Drag",
}
