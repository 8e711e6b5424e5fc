"""The `rules` entry: every number that the core's own code uses, and those of a hero's career."""

from itertools import pairwise
from typing import Annotated

from pydantic import AfterValidator, Field, model_validator

from echospire_sim.core import limits
from echospire_sim.ruleset.schema.fields import (
    Chance,
    Count,
    DifficultyId,
    Model,
    QuestId,
    Small,
    Values,
    Weight,
    Whole,
    between,
)

MAX_XP_LEVELS = 200

Stacks = Annotated[Whole, between(1, 9999)]


def _rising_from_zero(table: list[int]) -> list[int]:
    if table[0]:
        raise ValueError(f"level 1 is where a hero begins, and this asks {table[0]} XP for it. Start the list with 0.")
    for level, (lower, higher) in enumerate(pairwise(table), 2):
        if higher <= lower:
            raise ValueError(f"level {level} needs {higher} XP, and the level before it {lower}. Write rising totals.")
    return table


XpLevels = Annotated[list[Count], Field(min_length=1, max_length=MAX_XP_LEVELS), AfterValidator(_rising_from_zero)]


class Odds(Model):
    common: Weight
    uncommon: Weight
    rare: Weight

    @model_validator(mode="after")
    def _has_weight(self) -> "Odds":
        if self.common + self.uncommon + self.rare == 0:
            raise ValueError("needs a weight above 0.")
        return self


class Prices(Model):
    common: Count
    uncommon: Count
    rare: Count


class SalePrices(Prices):
    starter: Count
    special: Count


class SplicePrices(Model):
    exhaust: Count
    retain: Count
    damage: Count


class Loot(Model):
    min_gold: Count
    max_gold: Count
    relics: Annotated[Whole, between(0, 4)] = 0
    consumable_percent: Chance = 0
    heal_percent: Chance = 0
    odds: Odds

    @model_validator(mode="after")
    def _gold_is_a_range(self) -> "Loot":
        if self.min_gold > self.max_gold:
            raise ValueError("its min gold is above its max gold.")
        return self


class LootByTier(Model):
    skirmish: Loot
    protection: Loot
    elite: Loot
    boss: Loot


class Band(Model):
    """Win rates, in percent."""

    low: Chance
    high: Chance

    @model_validator(mode="after")
    def _is_a_range(self) -> "Band":
        if self.low >= self.high:
            raise ValueError("low must be below high.")
        return self


class OrderSteps(Model):
    """How the tier of a hero's next orders follows from the last."""

    tiers_per_win: Small = 1
    tiers_per_loss: Small = 1


class GameRules(Model):
    # The shipped game's statuses read these, and the core does not.
    breach_percent: Annotated[Whole, between(0, 400)] | None = None
    drag_percent: Chance | None = None
    max_density: Stacks | None = None
    grav_locked_draw_loss: Small | None = None
    max_echo_lock: Stacks | None = None
    echo_lock_multiplier: Small | None = None
    max_overload: Stacks | None = None
    burnout_damage: Annotated[Whole, between(0, 9999)] | None = None
    stasis_immunity_turns: Small | None = None
    # Any others that a pack's formulas share. They read them as `rules.NAME` too.
    values: Values | None = None
    max_block: Stacks
    max_stacks: Stacks
    hand_limit: Annotated[Whole, between(1, limits.MAX_HAND)]
    plays_per_turn: Annotated[Whole, between(1, 999)]
    turns_per_fight: Annotated[Whole, between(1, limits.MAX_TURNS)]
    effects_per_action: Annotated[Whole, between(10, limits.MAX_EFFECTS_PER_ACTION)]
    construct_slots: Annotated[Whole, between(0, limits.MAX_CONSTRUCTS)]
    max_enemies: Annotated[Whole, between(1, limits.MAX_ENEMIES)]
    default_energy: Small
    default_hand_size: Small
    default_quest: QuestId
    default_difficulty: DifficultyId
    starting_gold: Count
    consumable_slots: Annotated[Whole, between(0, limits.MAX_CONSUMABLES)]
    min_deck: Annotated[Whole, between(0, limits.MAX_DECK)]
    reward_cards: Annotated[Whole, between(0, 16)]
    stability_points: Small
    transit_percent: Chance
    branch_percent: Chance
    shop_cards: Annotated[Whole, between(0, 16)]
    shop_relics: Annotated[Whole, between(0, 8)]
    shop_consumables: Annotated[Whole, between(0, 8)]
    sales_per_visit: Small
    splice_damage: Small
    card_prices: Prices
    relic_prices: Prices
    consumable_prices: Prices
    sale_prices: SalePrices
    splice_prices: SplicePrices | None = None
    shop_odds: Odds
    item_odds: Odds
    loot: LootByTier
    xp_levels: XpLevels | None = None
    orders: OrderSteps | None = None
    target_win_rate: Band
    alarm_win_rate: Band
    locked: list[str] = Field(default=[])

    @property
    def level_totals(self) -> list[int]:
        """A pack with no `xp_levels` has one level."""
        return self.xp_levels or [0]
