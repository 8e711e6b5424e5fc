"""Capacities of the records. Content validation checks what it can; play checks the rest."""

from enum import auto

from echospire_sim.core.runtime.codes import Code

# Body slots are fixed by side, so a side is a constant mask.
HERO = 0
VIP = 1
FIRST_CONSTRUCT = 2
FIRST_ENEMY = 8
MAX_BODIES = 16
MAX_CONSTRUCTS = FIRST_ENEMY - FIRST_CONSTRUCT
MAX_ENEMIES = MAX_BODIES - FIRST_ENEMY
FRIEND_SLOTS = (1 << FIRST_ENEMY) - 1
CONSTRUCT_SLOTS = FRIEND_SLOTS & ~(1 << HERO | 1 << VIP)
ENEMY_SLOTS = (1 << MAX_BODIES) - 1 - FRIEND_SLOTS
# A target whose slot has passed to a newcomer. Neither is ever alive.
GONE_FRIEND = MAX_BODIES
GONE_ENEMY = GONE_FRIEND + 1
# Where the dead are kept while their last triggers resolve.
FIRST_GRAVE = GONE_ENEMY + 1
MAX_GRAVES = 30
GRAVE_SLOTS = (1 << MAX_GRAVES) - 1 << FIRST_GRAVE

# Stands for an index that is not there.
NONE = -1

# The largest number that content may write, that play may reach, and that a formula may pass through.
MAX_NUMBER = 1_000_000
MAX_VALUE = 1_000_000_000
MAX_RUNNING = MAX_VALUE * MAX_VALUE
MAX_CONSUMABLES_USED = 30_000
MAX_HAND = 16
MAX_DECK = 128
MAX_FIGHT_CARDS = 255
MAX_AURAS = 128
MAX_AURA_TRIGGERS = 4
# Statuses that have a fixed place in every body. The rest are found in a list, which is slower.
STATUS_SLOTS = 16
# Statuses that wait for an Attack. Each has a bit for the hero, and one for each enemy.
MAX_PRIMERS = 7
PRIMER_BITS = 1 + MAX_ENEMIES
# Different statuses on one card, and the kinds of those in a pack.
MAX_CARD_STATUSES = 3
MAX_CARD_STATUS_KINDS = 255
# Modifiers of one quantity that replace it, spend stacks or have effects.
MAX_ACTIVE_MODIFIERS = 32
MAX_WAITING_PLAYS = 16
MAX_COUNTS = 6
# An enemy's moves that it remembers, each as a symbol of this many bits.
MOVES_REMEMBERED = 4
SYMBOL_BITS = 15
MAX_CONSUMABLES = 8
MAX_FRAMES = 16
MAX_SAVED = 4
MAX_FORMULA_DEPTH = 32
MAX_EFFECTS_PER_ACTION = 2000
MAX_TURNS = 999
MAX_OPTIONS = 16
MAX_STOCK = 32
MAX_REWARD_CARDS = 16
MAX_REALMS = 12
MAX_LAYERS = 16
MAX_LANES = 8
MAX_OBJECTIVES = 8
MAX_MINIGAME_SLOTS = 8
MAX_PATTERNS = 8
MAX_HINTS = 64
MAX_ACTIONS = 1024

# What one run, or one step, can record.
MAX_COMBAT_ROWS = 2 * MAX_REALMS * MAX_LAYERS
MAX_CARD_ROWS = 256
MAX_OFFER_ROWS = 4096
MAX_EVENTS = 8192

# What a pack can hold.
MAX_CARDS = 8192
MAX_CLASSES = 16
MAX_FACTIONS = 16
MAX_MINIGAMES = 31
MAX_ENTRIES = 4096
MAX_SYMBOLS = 32_767
MAX_ROWS = 131_072
# Past those of the pack, for the cards, effects and moves of sample boards.
SAMPLE_ROWS = 16
MAX_POOL_ENTRIES = 1_048_576


class Capacity(Code):
    """What a run can fill. One that does ends as `overflow`, with `limit:` and this word as its cause."""

    DECK = auto()
    FIGHT_CARDS = auto()
    DIFFERENT_CARDS = auto()
    STATUSES = auto()
    OFFERS = auto()
    PICKUPS = auto()
    DEATHS = auto()
    CARD_STATUSES = auto()
    MODIFIERS = auto()
    WAITING_PLAYS = auto()
