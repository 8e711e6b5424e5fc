"""Every named constant that content, state and telemetry share. A member's word is its name in lower case."""

from enum import auto

from echospire_sim.core.runtime.codes import Code


class Status(Code):
    """The statuses that the rules implement. Content defines any others as auras."""

    STRENGTH = auto()
    BREACH = auto()
    DRAG = auto()
    STASIS = auto()
    STASIS_IMMUNITY = auto()
    INTERCEPT = auto()
    DENSITY = auto()
    ECHO_LOCK = auto()
    OVERLOAD = auto()
    EVASION = auto()
    NO_CARD_BLOCK = auto()
    DRAG_FIELD = auto()


class Verb(Code):
    # Act on bodies.
    DAMAGE = auto()
    BLOCK = auto()
    STATUS = auto()
    AURA = auto()
    LOSE_HP = auto()
    HEAL = auto()
    SET_HP = auto()
    MAX_HP = auto()
    LOSE_BLOCK = auto()
    REMOVE_STATUS = auto()
    REMOVE_AURA = auto()
    DESTROY = auto()
    ACTIVATE = auto()
    # Act on cards.
    MOVE = auto()
    REORDER = auto()
    MODIFY = auto()
    MUTATE = auto()
    COPY = auto()
    REPLAY = auto()
    UPGRADE = auto()
    REMOVE = auto()
    # Act on the fight or the run.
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


class CardType(Code):
    NONE = auto()
    ATTACK = auto()
    SKILL = auto()
    POWER = auto()
    SCAR = auto()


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
    OVERLOAD = 8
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
    OVERLOADED = auto()
    LOCK_SPENT = auto()
    CONSTRUCT_DEPLOYED = auto()
    CONSTRUCT_LOST = auto()
    ENEMY_DIED = auto()
    SHOP_ENTERED = auto()
    SANCTUARY_ENTERED = auto()
    BLOCK_GAINED = auto()
    BLOCK_BROKEN = auto()
    ATTACKED = auto()
    HP_LOST = auto()
    VENTED = auto()
    DIED = auto()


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


class Modifier(Code):
    # Summed.
    ENERGY = auto()
    DRAW = auto()
    BLOCK_BONUS = auto()
    BLOCK_KEPT = auto()
    CONSTRUCT_SLOTS = auto()
    # The lowest holds.
    BLOCK_CAP = auto()
    # Multiplied.
    DAMAGE_PERCENT = auto()
    ATTACK_PERCENT = auto()
    DAMAGE_TAKEN_PERCENT = auto()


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
    DENSITY = auto()
    ECHO_LOCK = auto()
    OVERLOAD = auto()
    CONSTRUCTS = auto()
    MUTATION = auto()


class Charge(Code):
    """What fills an ultimate."""

    NOTHING = auto()
    ENERGY_SPENT = auto()
    CARDS_PLAYED = auto()
    OVERLOAD_GAINED = auto()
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


class Factor(Code):
    """The steps between a hit's base and its damage."""

    SPLICE = auto()
    STRENGTH = auto()
    ECHO_LOCK = auto()
    # The attacker's percentages, which for an enemy include the realm's and the difficulty's.
    BONUSES = auto()
    DEFENCES = auto()
    BREACH = auto()
    DRAG = auto()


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
    STRENGTH = auto()
    BREACH = auto()
    DRAG = auto()
    STASIS = auto()
    INTERCEPT = auto()
    DENSITY = auto()
    ECHO_LOCK = auto()
    OVERLOAD = auto()
    EVASION = auto()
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
