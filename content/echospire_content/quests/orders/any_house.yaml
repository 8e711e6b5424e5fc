# For a Legend of any house, at the highest level.

beyond_the_echoes:
  name: Beyond the Echoes
  mode: infinite
  after: [long_siege, grand_equation, ultimate_buyout, great_purge, quiet_patch]
  xp_level: 10
  orders_weight: 2
  story: >-
    Something is pressing on the Spire from a side that it does not have. For once, all five houses agree on whom to
    send.
  ending: It draws back. No house will admit to having been frightened, or stand its watch down.
  realms:
    - {map: rift, hp_percent: 130, damage_percent: 130}
    - {map: rift, hp_percent: 200, damage_percent: 180}
    - {map: rift, hp_percent: 258, damage_percent: 220}
    - {map: rift, level: 3, hp_percent: 328, damage_percent: 263}
    - map: rift
      realms: [shattered_core]
      level: 3
      bosses: [unmaking_tide, halting_problem, sovereign_creditor, olar_apocryphal, prime_deviation]
      hp_percent: 396
      damage_percent: 299
  values: {elites: 4, puzzles: 3, rescues: 3, enemy_strength: 2, noise: 2, flank_percent: 15}
  objectives:
    - id: fell_its_heralds
      name: Fell its heralds
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 40
      currency: 15
    - id: seal_the_ways_in
      name: Seal the ways in
      goal: run.minigames_won >= puzzles
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 40
      currency: 15
    - id: leave_nobody_behind
      name: Leave nobody behind
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: open_flank, amount: flank_percent}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 420, currency: 170}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4
