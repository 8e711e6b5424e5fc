"""A policy's own state and weights, kept outside the game."""

from collections.abc import Callable
from enum import auto
from typing import Annotated

from echospire_policies.learned.records import Learned
from echospire_policies.turn_plan import TurnPlan
from echospire_sim.core.limits import MAX_ACTIONS, MAX_CARDS, MAX_LANES
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.runtime.records import I32, I64, U8, U16, Array, Flag, Record, record
from echospire_sim.core.state import Frame, Game, Stream
from echospire_sim.core.tables import Rules, Span
from echospire_sim.core.vocabulary import Decision, Gain, NodeKind
from echospire_sim.measuring.records import Roles

MAX_SCRIPT_RULES = 512
MAX_SCRIPT_IDS = 8192


class Weight(Code):
    """The weights that are not about one kind of gain. Worth is counted in hundredths of a point of damage."""

    # Drafting. How many turns, in tenths, a lasting effect is expected to pay for.
    LASTING_TURNS = auto()
    ENERGY_COST = auto()
    EXHAUST_PERCENT = auto()
    RETAIN = auto()
    CREDIT_PERCENT = auto()
    # For each card or relic held that feeds this card or is fed by it.
    SYNERGY = auto()
    # The share of the deck, in percent, that should block, and what each point short of it adds to a blocking card.
    DEFENCE_SHARE = auto()
    BALANCE = auto()
    # For each point by which a card hits harder than any in the deck.
    HARDEST_HIT = auto()
    # The least worth at which a card is drafted, and what each card already in the deck adds to that.
    DRAFT_BAR = auto()
    DRAFT_BAR_PER_CARD = auto()
    # What ten gold must buy, and how a relic compares with a card that does the same.
    GOLD_BAR = auto()
    RELIC_PERCENT = auto()
    # How much more each HP matters as the hero nears death, in percent.
    FRAILTY = auto()
    # Routes. What each percent of HP missing adds to a Sanctuary and takes from an elite; ten gold, to a shop.
    REST_PER_HURT = auto()
    DANGER_PER_HURT = auto()
    SHOP_PER_GOLD = auto()
    # How much each later layer counts against the one before, in percent.
    FORESIGHT_PERCENT = auto()
    # Fights. The damage that a turn is expected to deal, in tenths, against unscaled enemies.
    PACE = auto()
    HP = auto()
    FIGHT_FRAILTY = auto()
    BOSS_HP_PERCENT = auto()
    FLAWLESS = auto()
    KEPT_BLOCK = auto()
    VIP_HP = auto()
    # What a point of damage gains for each turn that the fight has lasted, and for each point of damage intended.
    IMPATIENCE = auto()
    PRESSURE = auto()
    MINION_PERCENT = auto()
    # An enemy's threat beyond its present intent, when choosing whom to hit.
    MENACE = auto()
    KILL = auto()
    VICTORY = auto()
    # What a drawn card adds while there is Energy to play it.
    LIVE_DRAW = auto()
    # By how much, in percent, completing a primer is taken to raise the turn's other damage.
    PRIMER_BOOST = auto()
    # What using each is held to cost.
    COOLDOWN = auto()
    ULTIMATE = auto()
    CONSUMABLE = auto()


@record
class Weights(Record):
    """Weights: for each gain in a fight, in a draft, and in the other choices between fights."""

    play: Annotated[Array[I32], len(Gain)]
    draft: Annotated[Array[I32], len(Gain)]
    between: Annotated[Array[I32], len(Gain)]
    nodes: Annotated[Array[I32], len(NodeKind)]
    general: Annotated[Array[I32], len(Weight)]


@record
class Appraisal(Record):
    """What a play is worth by its summary and the weights alone, and so whatever the board."""

    known: Flag
    draft: I32
    # In a fight: the part that is fixed, the part for each turn left, and the gains that depend on the board.
    fixed: I32
    per_turn: I32
    situational: I64


@record
class DeckProfile(Record):
    """How many of the things held give each gain, and how many want it."""

    givers: Annotated[Array[U8], len(Gain)]
    wanters: Annotated[Array[U8], len(Gain)]
    # In tenths.
    hardest_hit: I32


@record
class ScriptRule(Record):
    act: U8
    # Which ability, for an ability.
    ability: U8
    condition: I32
    best: I32
    ids: Span


@record
class Script(Record):
    # The rules for each kind of decision.
    sections: Annotated[Array[Span], len(Decision)]
    defers: Flag
    rules: Annotated[Array[ScriptRule], MAX_SCRIPT_RULES]
    ids: Annotated[Array[U16], MAX_SCRIPT_IDS]


@record
class RolloutTotal(Record):
    """An action that `search` is weighing, and its rollouts' total so far."""

    code: I32
    total: I64


@record
class Mind(Record):
    learned: Learned
    stream: Stream
    deal: Stream
    weights: Weights
    roles: Roles
    level: U8
    # The steps that `search` or `expert` may take for one decision.
    budget: I32
    plan: TurnPlan
    profile: DeckProfile
    other_appraisal: Appraisal
    appraisals: Annotated[Array[Appraisal], 2 * MAX_CARDS]
    trials: Annotated[Array[RolloutTotal], MAX_ACTIONS]
    script: Script
    frame: Frame
    route_totals: Annotated[Array[I32], 2 * MAX_LANES]
    # Free for a user's own policy, and zeroed before each run.
    memory: Annotated[Array[I64], 256]
    # Set for a policy that is not trusted with the true game: it is shown `game_copy` instead.
    sees_copy: Flag
    game_copy: Game


Policy = Callable[[Game, Rules, Mind], int]
