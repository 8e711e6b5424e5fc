# What the Aethari ask of a Legend. Each run draws its realms, maps and last boss from these lists.

collections_round:
  name: Collections Round
  mode: infinite
  faction: aethari
  after: [ultimate_buyout]
  orders_weight: 4
  story: An account is overdue, and the debtor has hired something large. Collect from both.
  ending: Paid in full. Lux has already lent it out again.
  realms:
    - {map: rift, realms: [prismatic_exchange, underworks], hp_percent: 145, damage_percent: 145}
    - map: rift
      realms: [prismatic_exchange, bastion_marches]
      bosses: [crucible_incarnate, siege_echo]
      hp_percent: 261
      damage_percent: 238
  values: {gold: 200, enemy_hp: 25}
  objectives:
    - id: cover_the_principal
      name: Cover the principal
      goal: hero.gold >= gold
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 120, currency: 50}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4

emerging_markets:
  name: Emerging Markets
  mode: infinite
  faction: aethari
  after: [ultimate_buyout]
  orders_weight: 4
  story: Three realms are collapsing, and nobody has thought to charge admission. Get there first.
  ending: The concession is signed. It expires with the realm, so there will be others.
  realms:
    - {map: rift, hp_percent: 145, damage_percent: 145}
    - {map: rift, hp_percent: 225, damage_percent: 200}
    - map: rift
      realms: [prismatic_exchange, bleeding_verge]
      bosses: [sovereign_creditor, crucible_incarnate, olar_apocryphal]
      hp_percent: 285
      damage_percent: 241
  values: {gold: 250, elites: 2, enemy_hp: 25, enemy_strength: 2}
  objectives:
    - id: show_a_profit
      name: Show a profit
      goal: hero.gold >= gold
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 40
      currency: 15
    - id: retire_the_competition
      name: Retire the competition
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 200, currency: 80}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4

corner_the_future:
  name: Corner the Future
  mode: infinite
  faction: aethari
  after: [ultimate_buyout]
  xp_level: 6
  orders_weight: 3
  story: The Baroness owns her Sector's tomorrow. She has noticed that other people still have one.
  ending: Another tomorrow goes into the vault. Lux asks what the day after would cost.
  realms:
    - {map: rift, realms: [prismatic_exchange], hp_percent: 130, damage_percent: 130}
    - {map: rift, hp_percent: 200, damage_percent: 180}
    - {map: rift, hp_percent: 263, damage_percent: 224}
    - map: rift
      realms: [prismatic_exchange, shattered_core]
      level: 3
      bosses: [sovereign_creditor, unmaking_tide, halting_problem]
      hp_percent: 337
      damage_percent: 267
  values: {gold: 300, rescues: 2, events: 4, enemy_hp: 25, flank_percent: 15, noise: 2}
  objectives:
    - id: raise_the_stake
      name: Raise the stake
      goal: hero.gold >= gold
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 40
      currency: 15
    - id: protect_the_assets
      name: Protect the assets
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: open_flank, amount: flank_percent}]
      xp: 40
      currency: 15
    - id: meet_the_sellers
      name: Meet the sellers
      goal: run.events_met >= events
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 300, currency: 120}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4
