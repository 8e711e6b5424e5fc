# `locked` lists the numbers that are fixed on purpose. Tuning leaves them alone.

breach_percent: 25
drag_percent: 25
max_block: 999
max_stacks: 999
hand_limit: 10
stasis_immunity_turns: 1
max_enemies: 5

# For a run that names none.
default_quest: rift_run
default_difficulty: standard

# For a hero with no class, in a scenario.
default_energy: 3
default_hand_size: 5

# Class mechanics
max_density: 10
grav_locked_draw_loss: 1
max_echo_lock: 5
echo_lock_multiplier: 3
max_overload: 10
burnout_damage: 5
construct_slots: 5

# Guards against loops and stalls
plays_per_turn: 50
turns_per_fight: 50
effects_per_action: 1000

# The map
fog: true
transit_percent: 10
branch_percent: 70

# Rewards
starting_gold: 99
reward_cards: 3
consumable_slots: 3
item_odds: {common: 55, uncommon: 33, rare: 12}
loot:
  skirmish: {min_gold: 14, max_gold: 22, consumable_percent: 25, odds: {common: 62, uncommon: 32, rare: 6}}
  protection: {min_gold: 22, max_gold: 30, consumable_percent: 40, odds: {common: 50, uncommon: 40, rare: 10}}
  elite: {min_gold: 28, max_gold: 38, relics: 1, consumable_percent: 40, odds: {common: 40, uncommon: 45, rare: 15}}
  boss: {min_gold: 60, max_gold: 80, relics: 1, heal_percent: 60, odds: {common: 0, uncommon: 25, rare: 75}}

# The Sanctuary and the Black Market
stability_points: 3
min_deck: 5
shop_cards: 5
shop_relics: 2
shop_consumables: 2
shop_odds: {common: 45, uncommon: 37, rare: 18}
sales_per_visit: 2
card_prices: {common: 50, uncommon: 75, rare: 100}
relic_prices: {common: 110, uncommon: 150, rare: 200}
consumable_prices: {common: 30, uncommon: 45, rare: 65}
sale_prices: {common: 15, uncommon: 30, rare: 60, starter: 5, special: 0}
splice_prices: {exhaust: 50, retain: 75, damage: 100}
splice_damage: 3

# A hero's career. A tutorial brings level 2, and the end of a campaign level 5.
xp_levels: [0, 60, 160, 350, 700, 1300, 2200, 3500, 5500, 8500]
orders: {tiers_per_win: 1, tiers_per_loss: 1}

# Win rates, in percent. A target with no band has `target_win_rate`.
target_policy: regular
targets:
  - {policy: regular, difficulty: standard}
  - {policy: expert, difficulty: hard, band: {low: 40, high: 60}}
  - {policy: novice, difficulty: easy, band: {low: 35, high: 65}}
target_win_rate: {low: 45, high: 55}
alarm_win_rate: {low: 40, high: 60}

locked:
  - breach_percent
  - drag_percent
  - max_density
  - grav_locked_draw_loss
  - max_echo_lock
  - echo_lock_multiplier
  - stability_points
  - card_prices.common
  - card_prices.uncommon
  - card_prices.rare
  - sale_prices.common
  - sale_prices.uncommon
  - sale_prices.rare
  - splice_prices.exhaust
  - splice_prices.retain
  - splice_prices.damage
  - splice_damage
  - target_win_rate.low
  - target_win_rate.high
  - alarm_win_rate.low
  - alarm_win_rate.high
