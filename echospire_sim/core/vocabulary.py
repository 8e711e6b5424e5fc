"""Every named constant that content, state and telemetry share. A member's word is its name in lower case."""

from enum import auto

from echospire_sim.core.runtime.codes import Code


class Verb(Code):
    # Act on bodies.
    DAMAGE = auto()
    BLOCK = auto()
    STATUS = auto()
    LOSE_HP = auto()
    HEAL = auto()
    SET_HP = auto()
    MAX_HP = auto()
    LOSE_BLOCK = auto()
    REMOVE_STATUS = auto()
    DESTROY = auto()
    FLEE = auto()
    INTEND = auto()
    ACTIVATE = auto()
    # Act on cards.
    MOVE = auto()
    REORDER = auto()
    MODIFY = auto()
    MUTATE = auto()
    COPY = auto()
    PLAY = auto()
    REPLAY = auto()
    UPGRADE = auto()
    REMOVE = auto()
    # Act on the fight or the run.
    CARD_STATUS = auto()
    DRAW = auto()
    ENERGY = auto()
    BASE_ENERGY = auto()
    CREATE = auto()
    DEPLOY = auto()
    SUMMON = auto()
    GOLD = auto()
    LOSE_GOLD = auto()
    RELIC = auto()
    CONSUMABLE = auto()
    REVEAL_MAP = auto()
    FIGHT = auto()
    CHOOSE = auto()


class Who(Code):
    """Bodies, as seen by the one that acts."""

    TARGET = auto()
    SELF = auto()
    HERO = auto()
    VIP = auto()
    ALL_ENEMIES = auto()
    RANDOM_ENEMY = auto()
    ALLIES = auto()
    RANDOM_ALLY = auto()
    CONSTRUCTS = auto()


class Aim(Code):
    """What a play needs as its target."""

    NOTHING = auto()
    ENEMY = auto()
    CONSTRUCT = auto()


class Targeting(Code):
    """Whom an enemy goes for."""

    HERO = auto()
    VIP = auto()
    CONSTRUCT = auto()
    RANDOM = auto()
    WEAKEST = auto()


class Zone(Code):
    DRAW = auto()
    HAND = auto()
    DISCARD = auto()
    EXHAUST = auto()
    ARCHIVE = auto()
    BOARD = auto()
    # Not piles of their own.
    DRAW_TOP = auto()
    DRAW_BOTTOM = auto()
    DECK = auto()


class Selection(Code):
    CHOSEN = auto()
    RANDOM = auto()
    ALL = auto()
    IT = auto()
    TOP = auto()
    THIS = auto()


class CardType(Code):
    NONE = auto()
    ATTACK = auto()
    SKILL = auto()
    POWER = auto()
    SCAR = auto()
    JUNK = auto()


class Rarity(Code):
    COMMON = auto()
    UNCOMMON = auto()
    RARE = auto()
    STARTER = auto()
    SPECIAL = auto()


class Keyword(Code):
    """Bits of a card's flags."""

    EXHAUST = 1
    RETAIN = 2
    UNPLAYABLE = 4
    # Given by a keyword of the pack's that has `credit`.
    CREDIT = 8
    FLEETING = 16
    UNIQUE = 32
    # Granted for one play, this turn.
    FREE = 64
    LASTING = 128
    # Set by the rules, never written by a designer.
    ANOMALY = 256
    UPGRADED = 512
    SPLICED = 1024
    CONDITIONAL = 2048
    DEPLOYS = 4096
    X_COST = 8192
    # Written by a designer.
    INNATE = 16384


class Trigger(Code):
    COMBAT_START = auto()
    TURN_START = auto()
    ALLIES_ACT = auto()
    HAND_DRAWN = auto()
    TURN_END = auto()
    ROUND_END = auto()
    COMBAT_WON = auto()
    CARD_PLAYED = auto()
    CARD_DRAWN = auto()
    CARD_DISCARDED = auto()
    CARD_EXHAUSTED = auto()
    CARD_MUTATED = auto()
    SHUFFLED = auto()
    ABILITY_USED = auto()
    STATUS_APPLIED = auto()
    STATUS_SPENT = auto()
    CONSTRUCT_DEPLOYED = auto()
    CONSTRUCT_LOST = auto()
    ENEMY_DIED = auto()
    SHOP_ENTERED = auto()
    SANCTUARY_ENTERED = auto()
    BLOCK_GAINED = auto()
    BLOCK_BROKEN = auto()
    ATTACKED = auto()
    HP_LOST = auto()
    STATUS_LOST = auto()
    DIED = auto()
    STATUS_GAINED = auto()
    BLOCKED = auto()
    CARD_STARTED = auto()
    CONSUMABLE_USED = auto()
    NODE_ENTERED = auto()
    REWARD_OFFERED = auto()
    CARD_OFFERED = auto()
    GOLD_GAINED = auto()
    GOLD_SPENT = auto()
    CARD_ADDED = auto()
    CARD_SOLD = auto()
    SERVICE_TAKEN = auto()


class CardPlace(Code):
    """Where a card must be for one of its triggers to fire. The piles have the numbers of their zones."""

    DRAW = auto()
    HAND = auto()
    DISCARD = auto()
    EXHAUST = auto()
    ANYWHERE = auto()
    # Anywhere, but only for an event that is about this card.
    ITSELF = auto()


class Period(Code):
    TURN = auto()
    COMBAT = auto()
    RUN = auto()


class Lifetime(Code):
    ROUND = auto()
    TURNS = auto()
    COMBAT = auto()
    REALM = auto()
    RUN = auto()


class Holder(Code):
    """What a status belongs to."""

    BODY = auto()
    CARD = auto()
    RUN = auto()


class Spared(Code):
    """Which new stacks make a status skip the decay at the end of their round."""

    # Gained after the hand was discarded.
    LATE = auto()
    FROM_ENEMY = auto()
    # From an enemy, on a body that had none.
    NEW_FROM_ENEMY = auto()
    NEVER = auto()


class Quantity(Code):
    """What the rules work out, and a modifier can change."""

    ENERGY = auto()
    DRAW = auto()
    CARD_BLOCK = auto()
    BLOCK_KEPT = auto()
    CONSTRUCT_SLOTS = auto()
    MAX_BLOCK = auto()
    TAUNT = auto()
    ATTACK_DAMAGE = auto()
    DAMAGE = auto()
    BASE_DAMAGE = auto()
    UNBLOCKED_DAMAGE = auto()
    ATTACK_DAMAGE_TAKEN = auto()
    DAMAGE_TAKEN = auto()
    BASE_DAMAGE_TAKEN = auto()
    DAMAGE_BLOCKED = auto()
    HP_LOSS = auto()
    BLOCK = auto()
    HEALING = auto()
    CARDS_DRAWN = auto()
    ENERGY_GAINED = auto()
    COST = auto()
    PLAY = auto()
    ACTION = auto()
    STACKS_GAINED = auto()
    STACKS_GIVEN = auto()
    GOLD = auto()
    PRICE = auto()
    SALE_PRICE = auto()
    REWARD_CARDS = auto()
    RARE_ODDS = auto()
    CONSUMABLE_ODDS = auto()


class Change(Code):
    """What a modifier does. All that add go first, then all percentages, then caps, and then the rest in turn."""

    ADD = auto()
    PERCENT = auto()
    CAP = auto()
    SET = auto()
    CANCEL = auto()


class Origin(Code):
    """What kind of thing an effect comes from."""

    CARD = auto()
    POWER = auto()
    RELIC = auto()
    PASSIVE = auto()
    INNATE = auto()
    ULTIMATE = auto()
    CONSUMABLE = auto()
    CONSTRUCT = auto()
    MECHANIC = auto()
    EVENT = auto()
    ENVIRONMENT = auto()
    MINIGAME = auto()
    MOVE = auto()
    TRAIT = auto()
    STOLEN = auto()


class Ability(Code):
    INNATE = auto()
    ULTIMATE = auto()
    PASSIVE = auto()


class Mechanic(Code):
    NONE = auto()
    STATUS = auto()
    CONSTRUCTS = auto()
    MUTATION = auto()


class Charge(Code):
    """What fills an ultimate."""

    NOTHING = auto()
    ENERGY_SPENT = auto()
    CARDS_PLAYED = auto()
    STATUS_GAINED = auto()
    CONSTRUCTS_DEPLOYED_OR_LOST = auto()
    MUTATIONS = auto()


class Counter(Code):
    """What is counted over a turn."""

    CARDS = auto()
    ATTACKS = auto()
    SKILLS = auto()
    POWERS = auto()
    HP_LOST = auto()
    EXHAUSTED = auto()
    MUTATED = auto()
    CONSUMABLES = auto()
    LAST_CARD_TYPE = auto()
    LAST_CARD_COST = auto()
    LAST_CARD_DAMAGE = auto()


class Feat(Code):
    """What is counted over a run, for objectives."""

    SKIRMISHES_WON = auto()
    VIPS_SAVED = auto()
    ELITES_WON = auto()
    BOSSES_WON = auto()
    MINIGAMES_WON = auto()
    EVENTS_MET = auto()


class Read(Code):
    """Where a formula's operand comes from."""

    CONSTANT = auto()
    TURN = auto()
    STATUS = auto()
    STACKS = auto()
    THIS_TURN = auto()
    LAST_TURN = auto()
    SAVED = auto()
    POPPED = auto()
    HP = auto()
    MAX_HP = auto()
    BLOCK = auto()
    AURA = auto()
    AGE = auto()
    ATTACKING = auto()
    ENERGY = auto()
    GOLD = auto()
    PILE = auto()
    DECK = auto()
    UPGRADABLE = auto()
    MUTABLE = auto()
    COPIES = auto()
    BODIES = auto()
    FREE_SLOTS = auto()
    REALM = auto()
    FEAT = auto()
    # Something that a scripted policy has worked out about the action that it is weighing.
    HINT = auto()
    EVENT_AMOUNT = auto()
    EVENT_FROM_CARD = auto()
    CARD_TYPE = auto()
    CARD_COST = auto()
    CARD_KEYWORD = auto()
    CARD_TAG = auto()
    CARD_RARITY = auto()
    CARD_STATUS = auto()
    # Whether the card that the effects are about is the one that they are written on.
    CARD_IS_OWN = auto()
    BODY_TAG = auto()
    MINION = auto()
    # Of one of an enemy's moves: how many times running it has just been made, and how many others since.
    STREAK = auto()
    SINCE = auto()
    EVENT_SUBJECT = auto()
    EVENT_DEBUFF = auto()
    FIGHT_TIER = auto()
    # Terms that go before a formula's own, and count for it; and one of their results.
    COUNT_CARDS = auto()
    COUNT_BODIES = auto()
    COUNTED = auto()


class Operator(Code):
    """How an operand joins a formula's running value."""

    PUSH = auto()
    ADD = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    REMAINDER = auto()
    MIN = auto()
    MAX = auto()
    EQUAL = auto()
    UNEQUAL = auto()
    LESS = auto()
    GREATER = auto()
    AND = auto()
    OR = auto()
    ROLL = auto()
    # These start a test that is skipped if the running value has settled the matter, and otherwise replaces it.
    AND_THEN = auto()
    OR_ELSE = auto()


class NodeKind(Code):
    SKIRMISH = auto()
    PROTECTION = auto()
    ELITE = auto()
    BOSS = auto()
    ANOMALY = auto()
    SANCTUARY = auto()
    SHOP = auto()
    ANCHOR = auto()


class Riddle(Code):
    """What a mini-game asks for."""

    # Every slot, in a hidden order.
    SEQUENCE = auto()
    # The rest of a sequence whose start and rule are shown.
    PATTERN = auto()
    # Some hidden slots, in any order.
    SET = auto()


class Splice(Code):
    EXHAUST = auto()
    RETAIN = auto()
    DAMAGE = auto()


class Stage(Code):
    """What the rules do next, once no effect is waiting."""

    CARD_RESOLVED = auto()
    CARD_DONE = auto()
    ACTION_PHASE = auto()
    TURN_START = auto()
    OPENING_CONSTRUCTS = auto()
    DRAW = auto()
    INTENTS = auto()
    CLOSING_CONSTRUCTS = auto()
    ENEMY_BLOCK = auto()
    ENEMIES = auto()
    UPKEEP = auto()
    # Between fights.
    FIGHT_OVER = auto()
    CARD_REWARD = auto()
    EVENT_OVER = auto()
    SHOP = auto()
    SANCTUARY = auto()
    MINIGAME = auto()
    ARRIVAL = auto()
    PLACE_DONE = auto()
    MAP = auto()
    REWARD = auto()
    # In a fight, once Energy has been refilled.
    REFILLED = auto()
    # Between two cards of a reward.
    CARD_DEALT = auto()


class Decision(Code):
    """What the player is asked for."""

    NONE = auto()
    PLAY = auto()
    PICK_CARD = auto()
    PICK_OPTION = auto()
    ROUTE = auto()
    REWARD = auto()
    SHOP = auto()
    SANCTUARY = auto()
    MINIGAME = auto()
    OVER = auto()


class Act(Code):
    """The kinds of action."""

    PLAY = auto()
    END_TURN = auto()
    ABILITY = auto()
    USE = auto()
    PICK = auto()
    TRAVEL = auto()
    TAKE = auto()
    SELL = auto()
    SPLICE = auto()
    TAP = auto()
    DONE = auto()


class Outcome(Code):
    PLAYING = auto()
    WIN = auto()
    DEATH = auto()
    STALL = auto()
    LOOP = auto()
    OVERFLOW = auto()
    # Ends a fight but not the run.
    VIP_LOST = auto()


class Cap(Code):
    """The guard that a fight ran into."""

    NONE = auto()
    PLAYS = auto()
    TURNS = auto()
    EFFECTS = auto()
    CAPACITY = auto()


class OfferSource(Code):
    REWARD = auto()
    DROP = auto()
    SHOP = auto()
    EVENT = auto()
    SANCTUARY = auto()
    MINIGAME = auto()


class ItemKind(Code):
    CARD = auto()
    RELIC = auto()
    CONSUMABLE = auto()
    SPLICE = auto()
    OPTION = auto()
    MINIGAME = auto()


class Purpose(Code):
    """Labels of the random streams. Their values are part of every result."""

    MAP = auto()
    TRANSIT = auto()
    SHUFFLE = auto()
    INTENT = auto()
    TARGETING = auto()
    EFFECT = auto()
    MUTATION = auto()
    CARD_OFFER = auto()
    RELIC_OFFER = auto()
    CONSUMABLE_OFFER = auto()
    LOOT = auto()
    POLICY = auto()
    REALM = auto()
    MINIGAME = auto()


class EventKind(Code):
    """What the log can say."""

    REALM = auto()
    ENVIRONMENT = auto()
    NODE = auto()
    TRANSIT = auto()
    MAP_REVEALED = auto()
    STORY = auto()
    FIGHT = auto()
    SPAWN = auto()
    TURN = auto()
    INTENT = auto()
    DRAW = auto()
    SHUFFLE = auto()
    PLAY = auto()
    ABILITY = auto()
    USE = auto()
    END_TURN = auto()
    MOVE = auto()
    SKIPPED = auto()
    TRIGGER = auto()
    FACTOR = auto()
    HIT = auto()
    EVADED = auto()
    HP_LOST = auto()
    HP_SET = auto()
    MAX_HP = auto()
    HEAL = auto()
    BLOCK = auto()
    STATUS = auto()
    ENERGY = auto()
    CARD_MOVED = auto()
    CARD_CREATED = auto()
    MUTATE = auto()
    REPLAY = auto()
    DEATH = auto()
    CAP = auto()
    FIGHT_END = auto()
    GOLD = auto()
    OFFER = auto()
    CHOICE = auto()
    DECLINE = auto()
    GAIN = auto()
    UPGRADE = auto()
    REMOVE = auto()
    SPLICE = auto()
    MINIGAME = auto()
    TAP = auto()
    DRIFT = auto()
    MINIGAME_END = auto()
    OBJECTIVE = auto()
    RUN_END = auto()
    CARD_STATUS = auto()


class Factor(Code):
    """The steps between a hit's base and its damage."""

    # Stored results use the numbers between these for other things.
    SPLICE = 0
    # The realm's and the difficulty's percentage.
    BONUSES = 3
    # The event's subject has it: one of the base, or of the whole.
    BASE_MODIFIER = 7
    MODIFIER = 8


class Gain(Code):
    """The measures by which a summary describes what a play does, for policies to weigh."""

    DAMAGE = auto()
    AREA_DAMAGE = auto()
    BLOCK = auto()
    DRAW = auto()
    ENERGY = auto()
    HEAL = auto()
    HP_COST = auto()
    MAX_HP = auto()
    GOLD = auto()
    # Stacks of a status that does this.
    ATTACK_BONUS = auto()
    EXPOSURE = auto()
    WEAKNESS = auto()
    STUN = auto()
    TAUNT = auto()
    KEPT_BLOCK = auto()
    PRIMING = auto()
    DEBT = auto()
    DODGE = auto()
    DAMAGE_PERCENT = auto()
    MUTATE = auto()
    DISCARD = auto()
    FORESIGHT = auto()
    ACTIVATE = auto()
    REPAIR = auto()
    SACRIFICE = auto()
    NEW_CARD = auto()
    SCAR = auto()
    UPGRADE = auto()
    REMOVE = auto()
    RELIC = auto()
    CONSUMABLE = auto()
    FIGHT = auto()
    EXHAUST = auto()
    DEPLOY = auto()
    # HP that the hero is left with.
    LAST_HP = auto()
    # What comes through a status or a trigger, and not at once.
    LATER_DAMAGE = auto()
    LATER_BLOCK = auto()
    LATER_DRAW = auto()
    LATER_ENERGY = auto()
