seed_capital:
  name: Seed Capital
  mode: campaign
  faction: aethari
  campaign: The Ultimate Buyout
  after: [gilded_crucible]
  story: >-
    Lux has bought a seam of colliding timelines from someone who did not own it. Make it pay before they notice.
  ending: The first shards reach the vault. Lux has your name spelled correctly on the next invitation.
  values: {gold: 190, skirmishes: 2, enemy_hp: 12, enemy_strength: 1}
  realms:
    - map: seed_capital
      realms: [prismatic_exchange]
      bosses: [crucible_incarnate]
      hp_percent: 180
      damage_percent: 180
  objectives:
    - id: show_a_profit
      name: Show a profit
      goal: hero.gold >= gold
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 20
      currency: 5
    - id: evict_the_tenants
      name: Evict the tenants
      goal: run.skirmishes_won >= skirmishes
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 20
      currency: 5
  rewards: {xp_per_node: 3, currency_per_node: 1, xp: 80, currency: 30}

hostile_takeover:
  name: Hostile Takeover
  mode: campaign
  faction: aethari
  campaign: The Ultimate Buyout
  after: [seed_capital]
  story: The other houses have supply lines, and the Baroness has a use for the shortage.
  ending: Two houses wake to empty depots and a very reasonable offer.
  values: {elites: 2, gold: 260, enemy_strength: 1, enemy_hp: 18}
  realms:
    - {map: rift, realms: [bastion_marches], hp_percent: 130, damage_percent: 130}
    - {map: hostile_takeover, realms: [null_lattice], hp_percent: 242, damage_percent: 220}
  objectives:
    - id: remove_the_management
      name: Remove the management
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 30
      currency: 10
    - id: strip_the_assets
      name: Strip the assets
      goal: hero.gold >= gold
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 30
      currency: 10
  rewards: {xp_per_node: 3, currency_per_node: 1, xp: 160, currency: 60}

ultimate_buyout:
  name: The Ultimate Buyout
  mode: campaign
  faction: aethari
  campaign: The Ultimate Buyout
  after: [hostile_takeover]
  story: There is a knot where a million futures meet, and something old holds the deed. Bring money and a weapon.
  ending: The Infinite Catalyst pours into the vaults for ever. The world goes on ending, and the party never does.
  values: {gold: 320, rescues: 2, elites: 2, enemy_hp: 25, flank_percent: 15, enemy_strength: 2}
  realms:
    - {map: rift, realms: [underworks], hp_percent: 130, damage_percent: 130}
    - {map: rift, realms: [pale_stacks], hp_percent: 200, damage_percent: 180}
    - map: ultimate_buyout
      realms: [prismatic_exchange]
      bosses: [sovereign_creditor]
      hp_percent: 301
      damage_percent: 252
  objectives:
    - id: raise_the_capital
      name: Raise the capital
      goal: hero.gold >= gold
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 40
      currency: 15
    - id: insure_the_plant
      name: Insure the plant
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: open_flank, amount: flank_percent}]
      xp: 40
      currency: 15
    - id: outbid_the_rivals
      name: Outbid the rivals
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 40
      currency: 15
  rewards:
    xp_per_node: 3
    currency_per_node: 1
    xp: 320
    currency: 120
    unlocks: [aethari_legend, aethari_border, aethari_elite_deck]
