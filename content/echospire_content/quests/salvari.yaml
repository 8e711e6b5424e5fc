petty_larceny:
  name: Petty Larceny
  mode: campaign
  faction: salvari
  campaign: The Quiet Patch
  after: [chore_list]
  story: Kaelen fancies a Syntacta logic drive. He knows a door, and he is strangely exact about the model number.
  ending: The drive never reaches the fence. That night, the lights in the Underworks stop flickering.
  values: {puzzles: 1, gold: 170, enemy_strength: 1, enemy_hp: 12}
  realms:
    - {map: petty_larceny, realms: [null_lattice], bosses: [null_arbiter], hp_percent: 170, damage_percent: 170}
  objectives:
    - id: get_past_the_locks
      name: Get past the locks
      goal: run.minigames_won >= puzzles
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 20
      currency: 5
    - id: make_it_look_like_a_robbery
      name: Make it look like a robbery
      goal: hero.gold >= gold
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 20
      currency: 5
  rewards: {xp_per_node: 3, currency_per_node: 1, xp: 80, currency: 30}

two_birds_one_wrench:
  name: Two Birds, One Wrench
  mode: campaign
  faction: salvari
  campaign: The Quiet Patch
  after: [petty_larceny]
  story: Break a Valerii generator, then lift an Aethari shipment. In that order, Kaelen says, and before Thursday.
  ending: >-
    The crew drinks to the haul. You notice that the crates went down toward the core, and that the floor is level.
  values: {elites: 3, gold: 240, enemy_strength: 1, enemy_hp: 18}
  realms:
    - {map: generator_job, realms: [bastion_marches], hp_percent: 130, damage_percent: 130}
    - {map: shipment_job, realms: [prismatic_exchange], hp_percent: 231, damage_percent: 209}
  objectives:
    - id: deal_with_the_guards
      name: Deal with the guards
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 30
      currency: 10
    - id: cover_the_crews_wages
      name: Cover the crew's wages
      goal: hero.gold >= gold
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 30
      currency: 10
  rewards: {xp_per_node: 3, currency_per_node: 1, xp: 160, currency: 60}

quiet_patch:
  name: The Quiet Patch
  mode: campaign
  faction: salvari
  campaign: The Quiet Patch
  after: [two_birds_one_wrench]
  story: >-
    Everything you ever stole for him fits together. Kaelen needs it carried into the engine, and does not make a
    joke.
  ending: >-
    The Spire will stand another age, and nobody will know why. Kaelen pours two drinks and slides his keys across:
    the Custodian's Legacy.
  values: {rescues: 2, puzzles: 2, elites: 2, flank_percent: 15, noise: 4, enemy_strength: 2}
  realms:
    - {map: rift, realms: [prismatic_exchange], hp_percent: 130, damage_percent: 130}
    - {map: rift, realms: [underworks], hp_percent: 200, damage_percent: 180}
    - {map: quiet_patch, realms: [shattered_core], bosses: [prime_deviation], hp_percent: 297, damage_percent: 252}
  objectives:
    - id: keep_the_parts_in_one_piece
      name: Keep the parts in one piece
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: open_flank, amount: flank_percent}]
      xp: 40
      currency: 15
    - id: reroute_the_mains
      name: Reroute the mains
      goal: run.minigames_won >= puzzles
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 40
      currency: 15
    - id: clear_the_shaft
      name: Clear the shaft
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 40
      currency: 15
  rewards:
    xp_per_node: 3
    currency_per_node: 1
    xp: 320
    currency: 120
    unlocks: [salvari_legend, salvari_border, salvari_elite_deck]
