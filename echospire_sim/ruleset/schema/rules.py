"""The `rules` entry: every number that the core's own code uses, and those of a hero's career."""

from itertools import pairwise, takewhile
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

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

PolicyName = Literal[
    "random", "greedy_damage", "greedy_survival", "heuristic", "scripted", "search", "novice", "regular", "expert"
]
# The learned players, from the weakest.
LEVELS = ("novice", "regular", "expert")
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

    @property
    def shares(self) -> tuple[float, float]:
        return self.low / 100, self.high / 100


class WinTarget(Model):
    """How often one policy should win the default quest on one difficulty."""

    policy: PolicyName
    difficulty: DifficultyId
    band: Band | None = None


def _one_for_each_setting(targets: list[WinTarget]) -> list[WinTarget]:
    settings = [(target.policy, target.difficulty) for target in targets]
    if twice := next((setting for setting in settings if settings.count(setting) > 1), None):
        raise ValueError(f"has two targets for {twice[0]} on {twice[1]}. Remove one.")
    return targets


class OrderSteps(Model):
    """How the tier of a hero's next orders follows from the last."""

    tiers_per_win: Small = 1
    tiers_per_loss: Small = 1


_ODDS = Odds(common=60, uncommon=33, rare=7)
_LOOT = Loot(min_gold=15, max_gold=25, odds=_ODDS)


def _over(default: Model, written: Any) -> Any:
    """What is written, with what it leaves out taken from the default."""
    if not isinstance(written, dict):
        return written
    inner = {key: _over(part, written[key]) for key, part in default if key in written and isinstance(part, Model)}
    return default.model_dump() | written | inner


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
    max_block: Stacks = 999
    max_stacks: Stacks = 999
    hand_limit: Annotated[Whole, between(1, limits.MAX_HAND)] = 10
    plays_per_turn: Annotated[Whole, between(1, 999)] = 50
    turns_per_fight: Annotated[Whole, between(1, limits.MAX_TURNS)] = 50
    effects_per_action: Annotated[Whole, between(10, limits.MAX_EFFECTS_PER_ACTION)] = 1000
    construct_slots: Annotated[Whole, between(0, limits.MAX_CONSTRUCTS)] = 5
    max_enemies: Annotated[Whole, between(1, limits.MAX_ENEMIES)] = 5
    default_energy: Small = 3
    default_hand_size: Small = 5
    default_quest: QuestId
    default_difficulty: DifficultyId = "standard"
    starting_gold: Count = 99
    consumable_slots: Annotated[Whole, between(0, limits.MAX_CONSUMABLES)] = 3
    min_deck: Annotated[Whole, between(0, limits.MAX_DECK)] = 1
    reward_cards: Annotated[Whole, between(0, 16)] = 3
    stability_points: Small = 1
    transit_percent: Chance = 0
    fog: bool | None = None
    branch_percent: Chance = 70
    shop_cards: Annotated[Whole, between(0, 16)] = 5
    shop_relics: Annotated[Whole, between(0, 8)] = 2
    shop_consumables: Annotated[Whole, between(0, 8)] = 2
    sales_per_visit: Small = 1
    splice_damage: Small = 3
    card_prices: Prices = Prices(common=50, uncommon=75, rare=100)
    relic_prices: Prices = Prices(common=110, uncommon=150, rare=200)
    consumable_prices: Prices = Prices(common=30, uncommon=45, rare=65)
    sale_prices: SalePrices = SalePrices(common=15, uncommon=30, rare=60, starter=5, special=0)
    splice_prices: SplicePrices | None = None
    shop_odds: Odds = _ODDS
    item_odds: Odds = _ODDS
    loot: LootByTier = LootByTier(skirmish=_LOOT, protection=_LOOT, elite=_LOOT, boss=_LOOT)
    xp_levels: XpLevels | None = None
    orders: OrderSteps | None = None
    target_policy: PolicyName = "regular"
    targets: Annotated[list[WinTarget], AfterValidator(_one_for_each_setting)] | None = None
    target_win_rate: Band = Band(low=45, high=55)
    alarm_win_rate: Band = Band(low=40, high=60)
    locked: list[str] = Field(default=[])

    @field_validator("*", mode="before")
    @classmethod
    def _with_defaults(cls, written: Any, info: ValidationInfo) -> Any:
        default = cls.model_fields[str(info.field_name)].default
        return _over(default, written) if isinstance(default, Model) else written

    @property
    def bands(self) -> dict[tuple[str, str], Band]:
        """By policy and difficulty. The first is for `target_policy` on the default difficulty, listed or not."""
        usual = self.target_win_rate
        listed = {(str(target.policy), target.difficulty): target.band or usual for target in self.targets or ()}
        return {(str(self.target_policy), self.default_difficulty): usual} | listed

    def band_for(self, policy: str, difficulty: str) -> Band:
        """What has no target of its own is set against the usual one."""
        return self.bands.get((policy, difficulty), self.target_win_rate)

    @property
    def level_totals(self) -> list[int]:
        """A pack with no `xp_levels` has one level."""
        return self.xp_levels or [0]


# The core reads none of these. Only formulas do.
SHARED_NUMBERS = tuple(takewhile(lambda name: name != "max_block", GameRules.model_fields))
