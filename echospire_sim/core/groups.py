"""Named sets of the vocabulary's codes, so that no rule depends on the order in which they are declared."""

from echospire_sim.core.runtime.codes import CodeSet
from echospire_sim.core.vocabulary import (
    Decision,
    Lifetime,
    Modifier,
    NodeKind,
    Origin,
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
    Verb.AURA,
    Verb.LOSE_HP,
    Verb.HEAL,
    Verb.SET_HP,
    Verb.MAX_HP,
    Verb.LOSE_BLOCK,
    Verb.REMOVE_STATUS,
    Verb.REMOVE_AURA,
    Verb.DESTROY,
)
BODY_VERBS = CodeSet(*DIRECT_VERBS, Verb.ACTIVATE)
CARD_VERBS = CodeSet(
    Verb.MOVE, Verb.REORDER, Verb.MODIFY, Verb.MUTATE, Verb.COPY, Verb.REPLAY, Verb.UPGRADE, Verb.REMOVE
)
# All that a stolen card can do.
THIEF_VERBS = CodeSet(Verb.DAMAGE, Verb.BLOCK, Verb.STATUS, Verb.AURA)

SINGLE_BODIES = CodeSet(Who.TARGET, Who.SELF, Who.HERO, Who.VIP)
OWN_SIDE = CodeSet(Who.ALLIES, Who.RANDOM_ALLY, Who.CONSTRUCTS)

DRAFTED_RARITIES = CodeSet(Rarity.COMMON, Rarity.UNCOMMON, Rarity.RARE)
PILE_ZONES = CodeSet(Zone.DRAW, Zone.HAND, Zone.DISCARD, Zone.EXHAUST, Zone.ARCHIVE, Zone.BOARD)

# Heard only by the body that it happens to.
OWNER_TRIGGERS = CodeSet(
    Trigger.BLOCK_GAINED, Trigger.BLOCK_BROKEN, Trigger.ATTACKED, Trigger.HP_LOST, Trigger.VENTED, Trigger.DIED
)
TICKING_LIFETIMES = CodeSet(Lifetime.ROUND, Lifetime.TURNS)
SUMMED_MODIFIERS = CodeSet(
    Modifier.ENERGY, Modifier.DRAW, Modifier.BLOCK_BONUS, Modifier.BLOCK_KEPT, Modifier.CONSTRUCT_SLOTS
)
# Those that `Body.bonus` keeps. The rest are percentages, and multiply.
BONUS_MODIFIERS = CodeSet(*SUMMED_MODIFIERS, Modifier.BLOCK_CAP)

CARD_ORIGINS = CodeSet(Origin.CARD, Origin.POWER)
ENEMY_ORIGINS = CodeSet(Origin.MOVE, Origin.TRAIT, Origin.STOLEN)
CARD_READS = CodeSet(Read.CARD_TYPE, Read.CARD_COST, Read.CARD_KEYWORD)

# These are also the tiers of encounters.
FIGHT_NODES = CodeSet(NodeKind.SKIRMISH, NodeKind.PROTECTION, NodeKind.ELITE, NodeKind.BOSS)
BIG_FIGHTS = CodeSet(NodeKind.ELITE, NodeKind.BOSS)

MID_PLAY_STAGES = CodeSet(Stage.CARD_RESOLVED, Stage.CARD_DONE)
TURN_END_STAGES = CodeSet(Stage.CLOSING_CONSTRUCTS, Stage.ENEMY_BLOCK, Stage.ENEMIES, Stage.UPKEEP)
FIGHT_STAGES = CodeSet(
    *MID_PLAY_STAGES,
    Stage.ACTION_PHASE,
    Stage.TURN_START,
    Stage.OPENING_CONSTRUCTS,
    Stage.DRAW,
    Stage.INTENTS,
    *TURN_END_STAGES,
)

PICK_DECISIONS = CodeSet(Decision.PICK_CARD, Decision.PICK_OPTION)
ITEM_DECISIONS = CodeSet(Decision.REWARD, Decision.SHOP)
WARE_DECISIONS = CodeSet(*ITEM_DECISIONS, Decision.SANCTUARY)
