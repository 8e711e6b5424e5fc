"""The names that a formula can read from the game."""

from typing import Any, NamedTuple

from echospire_sim.core.vocabulary import CardType, Counter, Feat, ItemKind, Keyword, NodeKind, Rarity, Read, Who, Zone


class Reading(NamedTuple):
    read: Read
    # How card text says it.
    phrase: str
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
    "hp": Reading(Read.HP, "HP"),
    "max_hp": Reading(Read.MAX_HP, "max HP"),
    "block": Reading(Read.BLOCK, "Block"),
    "age": Reading(Read.AGE, "turns in the fight"),
    "attacking": Reading(Read.ATTACKING, "intent to attack"),
}

_COUNTERS = {
    Counter.CARDS: "the number of cards played",
    Counter.ATTACKS: "the number of Attacks played",
    Counter.SKILLS: "the number of Skills played",
    Counter.POWERS: "the number of Powers played",
    Counter.HP_LOST: "the HP lost",
    Counter.EXHAUSTED: "the number of cards exhausted",
    Counter.MUTATED: "the number of cards mutated",
    Counter.CONSUMABLES: "the number of consumables used",
    Counter.LAST_CARD_TYPE: "the type of the last card",
    Counter.LAST_CARD_COST: "the printed cost of the last card",
    Counter.LAST_CARD_DAMAGE: "the damage of the last card",
}

GAME_NAMES = {
    "turn": Reading(Read.TURN, "the turn's number"),
    "realm": Reading(Read.REALM, "the realm's number"),
    "stacks": Reading(Read.STACKS, "its stacks"),
    "enemies": Reading(Read.BODIES, "the number of enemies", who=Who.ALL_ENEMIES),
    "allies": Reading(Read.BODIES, "the number of allies", who=Who.ALLIES),
    "hero.energy": Reading(Read.ENERGY, "your Energy"),
    "hero.gold": Reading(Read.GOLD, "your gold"),
    "hero.hand": Reading(Read.PILE, "the number of cards in your hand", Zone.HAND),
    "hero.draw_pile": Reading(Read.PILE, "the number of cards in your draw pile", Zone.DRAW),
    "hero.discard_pile": Reading(Read.PILE, "the number of cards in your discard pile", Zone.DISCARD),
    "hero.exhaust_pile": Reading(Read.PILE, "the number of cards in your exhaust pile", Zone.EXHAUST),
    "hero.archive": Reading(Read.PILE, "the number of cards stolen from you", Zone.ARCHIVE),
    "hero.deck": Reading(Read.DECK, "the number of cards in your deck"),
    "hero.upgradable": Reading(Read.UPGRADABLE, "the number of cards you can upgrade"),
    "hero.mutable": Reading(Read.MUTABLE, "the number of cards in your hand that can mutate"),
    "hero.constructs": Reading(Read.BODIES, "the number of your Constructs", who=Who.CONSTRUCTS),
    "hero.free_slots": Reading(Read.FREE_SLOTS, "the number of free Construct slots"),
    "event.amount": Reading(Read.EVENT_AMOUNT, "that amount"),
    "event.from_card": Reading(Read.EVENT_FROM_CARD, "your own card caused it"),
    "card.type": Reading(Read.CARD_TYPE, "the card's type"),
    "card.cost": Reading(Read.CARD_COST, "the card's cost"),
    "card.anomaly": Reading(Read.CARD_KEYWORD, "the card is an Anomaly", Keyword.ANOMALY),
    "card.exhaust": Reading(Read.CARD_KEYWORD, "the card has Exhaust", Keyword.EXHAUST),
    "card.retain": Reading(Read.CARD_KEYWORD, "the card has Retain", Keyword.RETAIN),
    "card.innate": Reading(Read.CARD_KEYWORD, "the card is Innate", Keyword.INNATE),
    "card.unplayable": Reading(Read.CARD_KEYWORD, "the card is Unplayable", Keyword.UNPLAYABLE),
    "card.x_cost": Reading(Read.CARD_KEYWORD, "the card costs X", Keyword.X_COST),
    "card.rarity": Reading(Read.CARD_RARITY, "the card's rarity"),
    "card.is_this": Reading(Read.CARD_IS_OWN, "it is this card"),
    "fight.tier": Reading(Read.FIGHT_TIER, "the fight's tier"),
    "event.attack": Reading(Read.EVENT_SUBJECT, "an attack caused it"),
    "event.again": Reading(Read.EVENT_SUBJECT, "it is being played again"),
    "event.node": Reading(Read.EVENT_SUBJECT, "the kind of node"),
    "event.rarity": Reading(Read.EVENT_SUBJECT, "its rarity"),
    "event.item": Reading(Read.EVENT_SUBJECT, "the kind of item"),
    "event.debuff": Reading(Read.EVENT_DEBUFF, "it is a debuff"),
    "card.deploys": Reading(Read.CARD_KEYWORD, "the card deploys a Construct", Keyword.DEPLOYS),
    "card.upgraded": Reading(Read.CARD_KEYWORD, "the card is upgraded", Keyword.UPGRADED),
} | {
    f"{when}_turn.{counter.word}": Reading(read, f"{phrase} {when} turn", counter)
    for when, read in (("this", Read.THIS_TURN), ("last", Read.LAST_TURN))
    for counter, phrase in _COUNTERS.items()
}
_FEATS = {feat: feat.word.replace("_", " ") for feat in Feat}
_FEATS |= {Feat.VIPS_SAVED: "VIPs saved", Feat.MINIGAMES_WON: "mini-games won"}
GAME_NAMES |= {
    f"run.{feat.word}": Reading(Read.FEAT, f"the number of {phrase} this run", feat) for feat, phrase in _FEATS.items()
}


# These give way to an entry's own value of the same name.
MORE_CONSTANTS = {member.word: int(member) for member in (CardType.JUNK, *Rarity, *NodeKind)}
MORE_CONSTANTS |= {f"item.{kind.word}": int(kind) for kind in list(ItemKind)[: ItemKind.OPTION]}
X = Reading(Read.EVENT_AMOUNT, "X")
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
