# What the Syntacta ask of a Legend. Each run draws its realms, maps and last boss from these lists.

rounding_error:
  name: Rounding Error
  mode: infinite
  faction: syntacta
  after: [grand_equation]
  orders_weight: 4
  story: A small discrepancy has appeared in the ninth decimal place. It has teeth. Remove it.
  ending: The books balance. The Arch Logos moves on to the tenth place.
  realms:
    - {map: rift, realms: [null_lattice, pale_stacks], hp_percent: 145, damage_percent: 145}
    - map: rift
      realms: [null_lattice, prismatic_exchange]
      bosses: [null_arbiter, temporal_parasite]
      hp_percent: 249
      damage_percent: 228
  values: {puzzles: 2, noise: 2}
  objectives:
    - id: calibrate_the_probes
      name: Calibrate the probes
      goal: run.minigames_won >= puzzles
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 120, currency: 50}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4

control_group:
  name: Control Group
  mode: infinite
  faction: syntacta
  after: [grand_equation]
  orders_weight: 4
  story: The Equation holds inside the Sector. Go and observe what happens where it does not, and survive to report.
  ending: Your readings are accepted. More are needed before they mean anything.
  realms:
    - {map: rift, realms: [null_lattice], hp_percent: 145, damage_percent: 145}
    - {map: rift, hp_percent: 225, damage_percent: 200}
    - map: rift
      realms: [null_lattice, shattered_core]
      bosses: [halting_problem, null_arbiter, sovereign_creditor]
      hp_percent: 288
      damage_percent: 243
  values: {events: 3, elites: 2, noise: 2, enemy_strength: 2}
  objectives:
    - id: sample_the_anomalies
      name: Sample the anomalies
      goal: run.events_met >= events
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 40
      currency: 15
    - id: discard_the_outliers
      name: Discard the outliers
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 200, currency: 80}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4

general_case:
  name: The General Case
  mode: infinite
  faction: syntacta
  after: [grand_equation]
  xp_level: 6
  orders_weight: 3
  story: One Sector is a special case. Extend the proof until something objects, and then refute it.
  ending: The lemma stands. It suggests a stronger one.
  realms:
    - {map: rift, realms: [null_lattice], hp_percent: 130, damage_percent: 130}
    - {map: rift, hp_percent: 200, damage_percent: 180}
    - {map: rift, hp_percent: 260, damage_percent: 222}
    - map: rift
      realms: [shattered_core, null_lattice]
      level: 3
      bosses: [halting_problem, prime_deviation, unmaking_tide]
      hp_percent: 331
      damage_percent: 264
  values: {puzzles: 3, rescues: 2, skirmishes: 7, noise: 2, flank_percent: 15, enemy_hp: 25}
  objectives:
    - id: verify_each_step
      name: Verify each step
      goal: run.minigames_won >= puzzles
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 40
      currency: 15
    - id: preserve_the_working
      name: Preserve the working
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: open_flank, amount: flank_percent}]
      xp: 40
      currency: 15
    - id: exhaust_the_cases
      name: Exhaust the cases
      goal: run.skirmishes_won >= skirmishes
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 300, currency: 120}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4
