"""The quantities that a modifier can change, and the short ways to write the commonest changes."""

from typing import NamedTuple

from echospire_sim.core.vocabulary import Change, Quantity


class QuantitySpec(NamedTuple):
    # As rules text names it.
    phrase: str
    # What cancelling it comes to, where the phrase does not make that plain.
    cancelled: str = ""
    # What `target` is, if anything.
    target: str = ""
    card: bool = False
    in_fight: bool = True


QUANTITIES = {
    Quantity.ENERGY: QuantitySpec("Energy each turn"),
    Quantity.DRAW: QuantitySpec("cards drawn each turn"),
    Quantity.CARD_BLOCK: QuantitySpec("Block from cards", "gains no Block from cards", card=True),
    Quantity.BLOCK_KEPT: QuantitySpec("Block kept between turns"),
    Quantity.CONSTRUCT_SLOTS: QuantitySpec("Construct slots"),
    Quantity.MAX_BLOCK: QuantitySpec("Block"),
    Quantity.TAUNT: QuantitySpec("taunt"),
    Quantity.ATTACK_DAMAGE: QuantitySpec("attack damage", "its attacks miss", "the victim", True),
    Quantity.DAMAGE: QuantitySpec("all damage dealt", "its hits miss", "the victim", True),
    Quantity.BASE_DAMAGE: QuantitySpec("the base damage of attacks", "", "the victim", True),
    Quantity.UNBLOCKED_DAMAGE: QuantitySpec("unblocked attack damage", "", "the victim", True),
    Quantity.ATTACK_DAMAGE_TAKEN: QuantitySpec("attack damage taken", "cancels an attack's hit", "the attacker", True),
    Quantity.DAMAGE_TAKEN: QuantitySpec("damage taken", "cancels a hit", "the attacker", True),
    Quantity.BASE_DAMAGE_TAKEN: QuantitySpec("the base damage of attacks taken", "", "the attacker", True),
    Quantity.DAMAGE_BLOCKED: QuantitySpec("damage that Block stops", "hits pass its Block", "the attacker", True),
    Quantity.HP_LOSS: QuantitySpec("HP lost", "loses no HP", "the source", True),
    Quantity.BLOCK: QuantitySpec("Block gained", "gains no Block", card=True),
    Quantity.HEALING: QuantitySpec("healing", "cannot heal"),
    Quantity.CARDS_DRAWN: QuantitySpec("cards drawn by effects", "effects draw no cards"),
    Quantity.ENERGY_GAINED: QuantitySpec("Energy from effects", "effects give no Energy"),
    Quantity.COST: QuantitySpec("the cost of cards", "cards cost 0", card=True),
    Quantity.PLAY: QuantitySpec("playing cards", "cards cannot be played", card=True),
    Quantity.ACTION: QuantitySpec("its action", "loses its action"),
    Quantity.STACKS_GAINED: QuantitySpec("{status} gained", "cannot gain {status}", "the giver", True),
    Quantity.STACKS_GIVEN: QuantitySpec("{status} applied", "cannot apply {status}", "the receiver", True),
    Quantity.GOLD: QuantitySpec("gold gained", "gains no gold", in_fight=False),
    Quantity.PRICE: QuantitySpec("shops' prices", "shops ask no price", in_fight=False),
    Quantity.SALE_PRICE: QuantitySpec("what shops pay for a card", card=True, in_fight=False),
    Quantity.REWARD_CARDS: QuantitySpec("cards offered as a reward", in_fight=False),
    Quantity.RARE_ODDS: QuantitySpec("the odds of a rare card as a reward", in_fight=False),
    Quantity.CONSUMABLE_ODDS: QuantitySpec("the chance of a consumable after a fight", in_fight=False),
}
# Whoever holds the modifier wants less of these, and more of any other.
BURDENS = (
    Quantity.ATTACK_DAMAGE_TAKEN,
    Quantity.DAMAGE_TAKEN,
    Quantity.BASE_DAMAGE_TAKEN,
    Quantity.HP_LOSS,
    Quantity.COST,
    Quantity.PRICE,
)
OF_STACKS = (Quantity.STACKS_GAINED, Quantity.STACKS_GIVEN)
# These are worked out whenever they are looked at, so there is no moment at which stacks could be spent.
ONLY_READ = (Quantity.PLAY, Quantity.PRICE, Quantity.SALE_PRICE, Quantity.RARE_ODDS)

# The keys of `modifiers` when it is a mapping.
SHORT_FORMS = {
    "energy": (Quantity.ENERGY, Change.ADD),
    "draw": (Quantity.DRAW, Change.ADD),
    "block_bonus": (Quantity.CARD_BLOCK, Change.ADD),
    "block_kept": (Quantity.BLOCK_KEPT, Change.ADD),
    "construct_slots": (Quantity.CONSTRUCT_SLOTS, Change.ADD),
    "block_cap": (Quantity.MAX_BLOCK, Change.CAP),
    "damage_percent": (Quantity.DAMAGE, Change.PERCENT),
    "attack_percent": (Quantity.ATTACK_DAMAGE, Change.PERCENT),
    "damage_taken_percent": (Quantity.DAMAGE_TAKEN, Change.PERCENT),
}
