"""The names that a formula can read from the game."""

from typing import Any, NamedTuple

from echospire_sim.core.vocabulary import CardType, Counter, Feat, ItemKind, Keyword, NodeKind, Rarity, Read, Who, Zone


class Reading(NamedTuple):
    read: Read
    # How card text says it.
    phrase: str
    # What a summary takes it to be.
    typical: float
    # The status, pile, counter, register, keyword or card that is read.
    subject: int = 0
    who: Who = Who.HERO
    # The id of the status that is read.
    status: str = ""
    # For a count: its filter, which is an expression.
    only: Any = None


OWNERS = {"hero": Who.HERO, "self": Who.SELF, "target": Who.TARGET, "vip": Who.VIP}
POSSESSIVES = {Who.HERO: "your", Who.SELF: "own", Who.TARGET: "the target's", Who.VIP: "the VIP's"}
CONSTANTS = {
    card_type.word: int(card_type) for card_type in CardType if card_type not in (CardType.NONE, CardType.JUNK)
}

# Each is read as OWNER.NAME, as is every status.
BODY_NAMES = {
    "hp": Reading(Read.HP, "HP", 40),
    "max_hp": Reading(Read.MAX_HP, "max HP", 70),
    "block": Reading(Read.BLOCK, "Block", 7),
    "age": Reading(Read.AGE, "turns in the fight", 3),
    "attacking": Reading(Read.ATTACKING, "intent to attack", 0.7),
}

_COUNTERS = {
    Counter.CARDS: ("the number of cards played", 2),
    Counter.ATTACKS: ("the number of Attacks played", 1),
    Counter.SKILLS: ("the number of Skills played", 1),
    Counter.POWERS: ("the number of Powers played", 0.2),
    Counter.HP_LOST: ("the HP lost", 2),
    Counter.EXHAUSTED: ("the number of cards exhausted", 0.6),
    Counter.MUTATED: ("the number of cards mutated", 0.8),
    Counter.CONSUMABLES: ("the number of consumables used", 0),
    Counter.LAST_CARD_TYPE: ("the type of the last card", 1),
    Counter.LAST_CARD_COST: ("the printed cost of the last card", 1),
    Counter.LAST_CARD_DAMAGE: ("the damage of the last card", 6),
}

GAME_NAMES = {
    "turn": Reading(Read.TURN, "the turn's number", 3),
    "realm": Reading(Read.REALM, "the realm's number", 2),
    "stacks": Reading(Read.STACKS, "its stacks", 1),
    "enemies": Reading(Read.BODIES, "the number of enemies", 1.7, who=Who.ALL_ENEMIES),
    "allies": Reading(Read.BODIES, "the number of allies", 1, who=Who.ALLIES),
    "hero.energy": Reading(Read.ENERGY, "your Energy", 1),
    "hero.gold": Reading(Read.GOLD, "your gold", 100),
    "hero.hand": Reading(Read.PILE, "the number of cards in your hand", 3, Zone.HAND),
    "hero.draw_pile": Reading(Read.PILE, "the number of cards in your draw pile", 7, Zone.DRAW),
    "hero.discard_pile": Reading(Read.PILE, "the number of cards in your discard pile", 5, Zone.DISCARD),
    "hero.exhaust_pile": Reading(Read.PILE, "the number of cards in your exhaust pile", 2, Zone.EXHAUST),
    "hero.archive": Reading(Read.PILE, "the number of cards stolen from you", 1, Zone.ARCHIVE),
    "hero.deck": Reading(Read.DECK, "the number of cards in your deck", 16),
    "hero.upgradable": Reading(Read.UPGRADABLE, "the number of cards you can upgrade", 10),
    "hero.mutable": Reading(Read.MUTABLE, "the number of cards in your hand that can mutate", 3),
    "hero.constructs": Reading(Read.BODIES, "the number of your Constructs", 1.8, who=Who.CONSTRUCTS),
    "hero.free_slots": Reading(Read.FREE_SLOTS, "the number of free Construct slots", 1),
    "event.amount": Reading(Read.EVENT_AMOUNT, "that amount", 4),
    "event.from_card": Reading(Read.EVENT_FROM_CARD, "your own card caused it", 0.4),
    "card.type": Reading(Read.CARD_TYPE, "the card's type", 1),
    "card.cost": Reading(Read.CARD_COST, "the card's cost", 1),
    "card.anomaly": Reading(Read.CARD_KEYWORD, "the card is an Anomaly", 0.2, Keyword.ANOMALY),
    "card.exhaust": Reading(Read.CARD_KEYWORD, "the card has Exhaust", 0.2, Keyword.EXHAUST),
    "card.retain": Reading(Read.CARD_KEYWORD, "the card has Retain", 0.2, Keyword.RETAIN),
    "card.x_cost": Reading(Read.CARD_KEYWORD, "the card costs X", 0.2, Keyword.X_COST),
    "card.rarity": Reading(Read.CARD_RARITY, "the card's rarity", 1),
    "card.is_this": Reading(Read.CARD_IS_OWN, "it is this card", 0.2),
    "fight.tier": Reading(Read.FIGHT_TIER, "the fight's tier", 1),
    "event.attack": Reading(Read.EVENT_SUBJECT, "an attack caused it", 0.7),
    "event.again": Reading(Read.EVENT_SUBJECT, "it is being played again", 0.1),
    "event.node": Reading(Read.EVENT_SUBJECT, "the kind of node", 1),
    "event.rarity": Reading(Read.EVENT_SUBJECT, "its rarity", 1),
    "event.item": Reading(Read.EVENT_SUBJECT, "the kind of item", 1),
    "event.debuff": Reading(Read.EVENT_DEBUFF, "it is a debuff", 0.5),
    "card.deploys": Reading(Read.CARD_KEYWORD, "the card deploys a Construct", 0.2, Keyword.DEPLOYS),
    "card.upgraded": Reading(Read.CARD_KEYWORD, "the card is upgraded", 0.2, Keyword.UPGRADED),
} | {
    f"{when}_turn.{counter.word}": Reading(read, f"{phrase} {when} turn", typical, counter)
    for when, read in (("this", Read.THIS_TURN), ("last", Read.LAST_TURN))
    for counter, (phrase, typical) in _COUNTERS.items()
}
_FEATS = {feat: feat.word.replace("_", " ") for feat in Feat}
_FEATS |= {Feat.VIPS_SAVED: "VIPs saved", Feat.MINIGAMES_WON: "mini-games won"}
GAME_NAMES |= {
    f"run.{feat.word}": Reading(Read.FEAT, f"the number of {phrase} this run", 2, feat)
    for feat, phrase in _FEATS.items()
}


# These give way to an entry's own value of the same name.
MORE_CONSTANTS = {member.word: int(member) for member in (CardType.JUNK, *Rarity, *NodeKind)}
MORE_CONSTANTS |= {f"item.{kind.word}": int(kind) for kind in list(ItemKind)[: ItemKind.OPTION]}
X = Reading(Read.EVENT_AMOUNT, "X", 2)
# What `count` takes first.
COUNTED_ZONES = {
    "hand": (Zone.HAND, "in your hand"),
    "draw_pile": (Zone.DRAW, "in your draw pile"),
    "discard_pile": (Zone.DISCARD, "in your discard pile"),
    "exhaust_pile": (Zone.EXHAUST, "in your exhaust pile"),
    "deck": (Zone.DECK, "in your deck"),
}
COUNTED_GROUPS = {"enemies": Who.ALL_ENEMIES, "allies": Who.ALLIES, "constructs": Who.CONSTRUCTS}


def on_body(reading: Reading, who: Who) -> Reading:
    return reading._replace(phrase=f"{POSSESSIVES[who]} {reading.phrase}", who=who)
