"""Named sets of the vocabulary's codes, so that no rule depends on the order in which they are declared."""

from echospire_sim.core.runtime.codes import CodeSet
from echospire_sim.core.vocabulary import (
    Decision,
    Lifetime,
    NodeKind,
    Origin,
    Quantity,
    Rarity,
    Read,
    Stage,
    Trigger,
    Verb,
    Who,
    Zone,
)

# These change each body that they reach, where `activate` runs that body's own effects.
DIRECT_VERBS = CodeSet(
    Verb.DAMAGE,
    Verb.BLOCK,
    Verb.STATUS,
    Verb.LOSE_HP,
    Verb.HEAL,
    Verb.SET_HP,
    Verb.MAX_HP,
    Verb.LOSE_BLOCK,
    Verb.REMOVE_STATUS,
    Verb.DESTROY,
    Verb.FLEE,
    Verb.INTEND,
)
BODY_VERBS = CodeSet(*DIRECT_VERBS, Verb.ACTIVATE)
CARD_VERBS = CodeSet(
    Verb.MOVE, Verb.REORDER, Verb.MODIFY, Verb.MUTATE, Verb.COPY, Verb.PLAY, Verb.REPLAY, Verb.UPGRADE, Verb.REMOVE
)
# All that a stolen card can do.
THIEF_VERBS = CodeSet(Verb.DAMAGE, Verb.BLOCK, Verb.STATUS)

SINGLE_BODIES = CodeSet(Who.TARGET, Who.SELF, Who.HERO, Who.VIP)
OWN_SIDE = CodeSet(Who.ALLIES, Who.RANDOM_ALLY, Who.CONSTRUCTS)

DRAFTED_RARITIES = CodeSet(Rarity.COMMON, Rarity.UNCOMMON, Rarity.RARE)
PILE_ZONES = CodeSet(Zone.DRAW, Zone.HAND, Zone.DISCARD, Zone.EXHAUST, Zone.ARCHIVE, Zone.BOARD)

# Heard only by the body that it happens to.
OWNER_TRIGGERS = CodeSet(
    Trigger.BLOCK_GAINED,
    Trigger.BLOCK_BROKEN,
    Trigger.ATTACKED,
    Trigger.HP_LOST,
    Trigger.STATUS_LOST,
    Trigger.DIED,
    Trigger.STATUS_GAINED,
    Trigger.BLOCKED,
)
PLAY_TRIGGERS = CodeSet(Trigger.CARD_STARTED, Trigger.CARD_PLAYED)
TICKING_LIFETIMES = CodeSet(Lifetime.ROUND, Lifetime.TURNS)
# A body keeps the sum of what is always added to these, and the product of the percentages that always apply to those.
SUMMED = CodeSet(
    Quantity.ENERGY,
    Quantity.DRAW,
    Quantity.CARD_BLOCK,
    Quantity.BLOCK_KEPT,
    Quantity.CONSTRUCT_SLOTS,
    Quantity.TAUNT,
    Quantity.ATTACK_DAMAGE,
)
SCALED = CodeSet(Quantity.ATTACK_DAMAGE, Quantity.DAMAGE, Quantity.ATTACK_DAMAGE_TAKEN, Quantity.DAMAGE_TAKEN)
# Formulas and targets read these, so they cannot themselves depend on the board.
STANDING = CodeSet(Quantity.CONSTRUCT_SLOTS, Quantity.MAX_BLOCK, Quantity.TAUNT)
# The attacker's and the victim's parts in a hit.
DEALT = CodeSet(Quantity.ATTACK_DAMAGE, Quantity.DAMAGE, Quantity.BASE_DAMAGE, Quantity.UNBLOCKED_DAMAGE)
TAKEN = CodeSet(
    Quantity.ATTACK_DAMAGE_TAKEN,
    Quantity.DAMAGE_TAKEN,
    Quantity.BASE_DAMAGE_TAKEN,
    Quantity.DAMAGE_BLOCKED,
    Quantity.HP_LOSS,
)

CARD_ORIGINS = CodeSet(Origin.CARD, Origin.POWER)
ENEMY_ORIGINS = CodeSet(Origin.MOVE, Origin.TRAIT, Origin.STOLEN)
CARD_READS = CodeSet(
    Read.CARD_TYPE,
    Read.CARD_COST,
    Read.CARD_KEYWORD,
    Read.CARD_TAG,
    Read.CARD_RARITY,
    Read.CARD_STATUS,
    Read.CARD_IS_OWN,
)
COUNTING_READS = CodeSet(Read.COUNT_CARDS, Read.COUNT_BODIES)

# These are also the tiers of encounters.
FIGHT_NODES = CodeSet(NodeKind.SKIRMISH, NodeKind.PROTECTION, NodeKind.ELITE, NodeKind.BOSS)
BIG_FIGHTS = CodeSet(NodeKind.ELITE, NodeKind.BOSS)

MID_PLAY_STAGES = CodeSet(Stage.CARD_RESOLVED, Stage.CARD_DONE)
TURN_END_STAGES = CodeSet(Stage.CLOSING_CONSTRUCTS, Stage.ENEMY_BLOCK, Stage.ENEMIES, Stage.UPKEEP)
FIGHT_STAGES = CodeSet(
    *MID_PLAY_STAGES,
    Stage.ACTION_PHASE,
    Stage.TURN_START,
    Stage.REFILLED,
    Stage.OPENING_CONSTRUCTS,
    Stage.DRAW,
    Stage.INTENTS,
    *TURN_END_STAGES,
)

PICK_DECISIONS = CodeSet(Decision.PICK_CARD, Decision.PICK_OPTION)
ITEM_DECISIONS = CodeSet(Decision.REWARD, Decision.SHOP)
WARE_DECISIONS = CodeSet(*ITEM_DECISIONS, Decision.SANCTUARY)
