# What the Annalis ask of a Legend. Each run draws its realms, maps and last boss from these lists.

stray_footnote:
  name: Stray Footnote
  mode: infinite
  faction: annalis
  after: [great_purge]
  orders_weight: 4
  story: A note in the margin cites a war that never happened. It has begun to happen. Strike it out.
  ending: The margin is clean. Olar turns the page, and sighs.
  realms:
    - {map: rift, realms: [pale_stacks, null_lattice], hp_percent: 145, damage_percent: 145}
    - map: rift
      realms: [pale_stacks, bleeding_verge]
      bosses: [temporal_parasite, null_arbiter]
      hp_percent: 250
      damage_percent: 228
  values: {events: 2, noise: 2}
  objectives:
    - id: hear_the_witnesses
      name: Hear the witnesses
      goal: run.events_met >= events
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 120, currency: 50}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4

recall_the_edition:
  name: Recall the Edition
  mode: infinite
  faction: annalis
  after: [great_purge]
  orders_weight: 4
  story: A false history has been copied, and the copies have scattered. Follow them to the press.
  ending: The type is melted down. Somewhere, somebody kept a proof.
  realms:
    - {map: rift, realms: [pale_stacks], hp_percent: 145, damage_percent: 145}
    - {map: rift, hp_percent: 225, damage_percent: 200}
    - map: rift
      realms: [pale_stacks, underworks]
      bosses: [olar_apocryphal, temporal_parasite, prime_deviation]
      hp_percent: 280
      damage_percent: 237
  values: {skirmishes: 5, puzzles: 2, enemy_hp: 25, noise: 2}
  objectives:
    - id: pulp_the_copies
      name: Pulp the copies
      goal: run.skirmishes_won >= skirmishes
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 40
      currency: 15
    - id: recover_the_true_text
      name: Recover the true text
      goal: run.minigames_won >= puzzles
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 200, currency: 80}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4

universal_index:
  name: The Universal Index
  mode: infinite
  faction: annalis
  after: [great_purge]
  xp_level: 6
  orders_weight: 3
  story: Outside the Sector, things go on occurring without permission. List them, and close the list.
  ending: The volume is bound and shelved. It covers the first letter.
  realms:
    - {map: rift, realms: [pale_stacks], hp_percent: 130, damage_percent: 130}
    - {map: rift, hp_percent: 200, damage_percent: 180}
    - {map: rift, hp_percent: 264, damage_percent: 222}
    - map: rift
      realms: [pale_stacks, shattered_core]
      level: 3
      bosses: [olar_apocryphal, sovereign_creditor, prime_deviation]
      hp_percent: 334
      damage_percent: 269
  values: {events: 4, elites: 3, rescues: 2, noise: 2, enemy_strength: 2, flank_percent: 15}
  objectives:
    - id: take_the_depositions
      name: Take the depositions
      goal: run.events_met >= events
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 40
      currency: 15
    - id: silence_the_forgers
      name: Silence the forgers
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 40
      currency: 15
    - id: guard_the_codices
      name: Guard the codices
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: open_flank, amount: flank_percent}]
      xp: 40
      currency: 15
  rewards: {xp_per_node: 4, currency_per_node: 1, xp: 300, currency: 120}
  hp_percent_per_tier: 6
  damage_percent_per_tier: 4
  reward_percent_per_tier: 15
  tiers_per_environment: 4
