rift_run:
  name: Rift Run
  mode: rift_run
  flavor: Unsanctioned work for a contractor with no house. Clear three realms and get paid.
  realms:
    - {map: rift, hp_percent: 153, damage_percent: 150}
    - {map: rift, hp_percent: 226, damage_percent: 200}
    - {map: rift, hp_percent: 321, damage_percent: 268}
  story: No house has claimed these rifts, so no house will come looking for you. The pay is by the realm.
  ending: The fee arrives in unmarked shards. Nobody asks what you saw.
  rewards: {xp_per_node: 1, xp: 25, currency: 15}

infinite_spire:
  name: The Infinite Spire
  mode: infinite
  after: [long_siege, grand_equation, ultimate_buyout, great_purge, quiet_patch]
  story: Your house is safe. Everything outside it is still falling, and there is always another floor.
  ending: The line holds for one more day. Above you, a stair that was not there before.
  realms:
    - {map: rift, hp_percent: 145, damage_percent: 145}
    - {map: rift, hp_percent: 225, damage_percent: 200}
    - map: rift
      bosses: [unmaking_tide, halting_problem, sovereign_creditor, olar_apocryphal, prime_deviation]
      hp_percent: 281
      damage_percent: 239
  values: {elites: 2, enemy_strength: 2}
  objectives:
    - id: hold_the_line
      name: Hold the line
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 200, currency: 80}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4
