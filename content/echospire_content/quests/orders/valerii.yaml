# What the Valerii ask of a Legend. Each run draws its realms, maps and last boss from these lists.

relieve_the_picket:
  name: Relieve the Picket
  mode: infinite
  faction: valerii
  after: [long_siege]
  orders_weight: 4
  story: A picket has stopped answering the roll. Reach it, and bring back whoever can still stand.
  ending: The picket answers at the next roll call. Valerius reads out the name of another that does not.
  realms:
    - {map: rift, realms: [bastion_marches, bleeding_verge], hp_percent: 145, damage_percent: 145}
    - map: rift
      realms: [bleeding_verge, underworks]
      bosses: [siege_echo, corroded_engine_heart]
      hp_percent: 250
      damage_percent: 229
  values: {rescues: 1, flank_percent: 15}
  objectives:
    - id: bring_them_out_alive
      name: Bring them out alive
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: open_flank, amount: flank_percent}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 120, currency: 50}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4

walk_the_perimeter:
  name: Walk the Perimeter
  mode: infinite
  faction: valerii
  after: [long_siege]
  orders_weight: 4
  story: The Macro-Aegis hums flat along one stretch. Walk it from outside, and kill whatever is leaning on it.
  ending: The note rings true again. It will not last, and so there will be another walk.
  realms:
    - {map: rift, realms: [bastion_marches, bleeding_verge], hp_percent: 145, damage_percent: 145}
    - {map: rift, hp_percent: 225, damage_percent: 200}
    - map: rift
      realms: [bleeding_verge, shattered_core]
      bosses: [unmaking_tide, siege_echo, prime_deviation]
      hp_percent: 292
      damage_percent: 245
  values: {skirmishes: 5, rescues: 2, enemy_hp: 25, flank_percent: 15}
  objectives:
    - id: clear_the_foot_of_the_wall
      name: Clear the foot of the wall
      goal: run.skirmishes_won >= skirmishes
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 40
      currency: 15
    - id: keep_the_anchors_standing
      name: Keep the anchors standing
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: open_flank, amount: flank_percent}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 200, currency: 80}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4

forward_wall:
  name: The Forward Wall
  mode: infinite
  faction: valerii
  after: [long_siege]
  xp_level: 6
  orders_weight: 3
  story: A wall that only waits is already falling. Carry the line four realms out, and make them come to it.
  ending: Iron stands where there was only weather. The legion moves up behind you.
  realms:
    - {map: rift, realms: [bastion_marches], hp_percent: 130, damage_percent: 130}
    - {map: rift, hp_percent: 200, damage_percent: 180}
    - {map: rift, hp_percent: 261, damage_percent: 222}
    - map: rift
      realms: [bleeding_verge, shattered_core]
      level: 3
      bosses: [unmaking_tide, halting_problem, olar_apocryphal]
      hp_percent: 331
      damage_percent: 265
  values: {elites: 3, puzzles: 2, rescues: 2, enemy_strength: 2, noise: 2, flank_percent: 15}
  objectives:
    - id: break_their_captains
      name: Break their captains
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 40
      currency: 15
    - id: raise_the_pylons
      name: Raise the pylons
      goal: run.minigames_won >= puzzles
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 40
      currency: 15
    - id: shelter_the_builders
      name: Shelter the builders
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: open_flank, amount: flank_percent}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 300, currency: 120}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4
