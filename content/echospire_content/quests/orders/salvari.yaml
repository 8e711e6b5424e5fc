# What the Salvari ask of a Legend. Each run draws its realms, maps and last boss from these lists.

funny_noise:
  name: Funny Noise
  mode: infinite
  faction: salvari
  after: [quiet_patch]
  orders_weight: 4
  story: Something is knocking, two realms down. Kaelen is sure it is nothing, and says to take the big wrench.
  ending: The knocking stops. Now that it has, you can hear a drip.
  realms:
    - {map: rift, realms: [underworks, bastion_marches], hp_percent: 145, damage_percent: 145}
    - map: rift
      realms: [underworks, null_lattice]
      bosses: [corroded_engine_heart, crucible_incarnate]
      hp_percent: 263
      damage_percent: 238
  values: {puzzles: 1, noise: 2}
  objectives:
    - id: get_the_power_back_on
      name: Get the power back on
      goal: run.minigames_won >= puzzles
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 120, currency: 50}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4

borrowed_parts:
  name: Borrowed Parts
  mode: infinite
  faction: salvari
  after: [quiet_patch]
  orders_weight: 4
  story: The patch needs a part that only the other houses have. They will hardly miss it, if you are quick.
  ending: It nearly fits. Kaelen hits it until it does, and writes down the next thing.
  realms:
    - {map: rift, realms: [bastion_marches, null_lattice, prismatic_exchange], hp_percent: 145, damage_percent: 145}
    - {map: rift, realms: [prismatic_exchange, pale_stacks, bleeding_verge], hp_percent: 225, damage_percent: 200}
    - map: rift
      realms: [underworks, shattered_core]
      bosses: [prime_deviation, corroded_engine_heart, unmaking_tide]
      hp_percent: 298
      damage_percent: 250
  values: {gold: 200, elites: 2, enemy_hp: 25, enemy_strength: 2}
  objectives:
    - id: come_back_with_change
      name: Come back with change
      goal: hero.gold >= gold
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 40
      currency: 15
    - id: get_past_the_watchmen
      name: Get past the watchmen
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 200, currency: 80}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4

annual_service:
  name: The Annual Service
  mode: infinite
  faction: salvari
  after: [quiet_patch]
  xp_level: 6
  orders_weight: 3
  story: Once a year the whole Spire wants looking at. It has been a good many years.
  ending: Kaelen signs the card on the side of the engine. There is room on it for plenty more.
  realms:
    - {map: rift, realms: [underworks], hp_percent: 130, damage_percent: 130}
    - {map: rift, hp_percent: 200, damage_percent: 180}
    - {map: rift, hp_percent: 276, damage_percent: 234}
    - map: rift
      realms: [shattered_core]
      level: 3
      bosses: [prime_deviation, halting_problem, sovereign_creditor]
      hp_percent: 350
      damage_percent: 279
  values: {puzzles: 3, rescues: 2, skirmishes: 7, noise: 2, flank_percent: 15, enemy_hp: 25}
  objectives:
    - id: reset_the_breakers
      name: Reset the breakers
      goal: run.minigames_won >= puzzles
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 40
      currency: 15
    - id: keep_the_pumps_running
      name: Keep the pumps running
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: open_flank, amount: flank_percent}]
      xp: 40
      currency: 15
    - id: clear_out_the_ducts
      name: Clear out the ducts
      goal: run.skirmishes_won >= skirmishes
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 300, currency: 120}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4
