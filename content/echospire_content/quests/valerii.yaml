first_anchor:
  name: The First Anchor
  mode: campaign
  faction: valerii
  campaign: The Long Siege
  after: [iron_oath]
  story: >-
    The Bleed took three forts this month. Carry an Aegis Anchor past the last picket and make the ground hold
    still.
  ending: One valley stops changing. The birds in it hang where they were.
  values: {rescues: 1, skirmishes: 2, flank_percent: 15, enemy_strength: 1}
  realms:
    - {map: first_anchor, realms: [bleeding_verge], bosses: [siege_echo], hp_percent: 164, damage_percent: 164}
  objectives:
    - id: keep_the_anchor_whole
      name: Keep the anchor whole
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: open_flank, amount: flank_percent}]
      xp: 20
      currency: 5
    - id: clear_the_approaches
      name: Clear the approaches
      goal: run.skirmishes_won >= skirmishes
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 20
      currency: 5
  rewards: {xp_per_node: 3, currency_per_node: 1, xp: 80, currency: 30}

mutinous_gate:
  name: The Mutinous Gate
  mode: campaign
  faction: valerii
  campaign: The Long Siege
  after: [first_anchor]
  story: A garrison has shut its gate on the Commander and let its anchor fall. Valerius wants both put right.
  ending: The gate is open and the anchor upright. The garrison's names are struck from the roll.
  values: {elites: 2, skirmishes: 4, enemy_strength: 1, enemy_hp: 18}
  realms:
    - {map: rift, realms: [bleeding_verge], hp_percent: 130, damage_percent: 130}
    - {map: mutinous_gate, realms: [bastion_marches], hp_percent: 228, damage_percent: 203}
  objectives:
    - id: make_examples
      name: Make examples
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 30
      currency: 10
    - id: subdue_the_marches
      name: Subdue the marches
      goal: run.skirmishes_won >= skirmishes
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 30
      currency: 10
  rewards: {xp_per_node: 3, currency_per_node: 1, xp: 160, currency: 60}

long_siege:
  name: The Long Siege
  mode: campaign
  faction: valerii
  campaign: The Long Siege
  after: [mutinous_gate]
  story: >-
    One anchor more will close the ring. The Bleed has gathered its whole weight against the place where it must
    stand.
  ending: The Macro-Aegis rises. Nothing will ever harm the Sector again, or happen in it.
  values: {rescues: 2, elites: 2, puzzles: 2, flank_percent: 15, enemy_strength: 2, enemy_hp: 25}
  realms:
    - {map: rift, realms: [bastion_marches], hp_percent: 130, damage_percent: 130}
    - {map: rift, realms: [underworks], hp_percent: 200, damage_percent: 180}
    - {map: long_siege, realms: [bleeding_verge], bosses: [unmaking_tide], hp_percent: 300, damage_percent: 252}
  objectives:
    - id: secure_the_chain_of_anchors
      name: Secure the chain of anchors
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: open_flank, amount: flank_percent}]
      xp: 40
      currency: 15
    - id: break_the_vanguard
      name: Break the vanguard
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 40
      currency: 15
    - id: tune_the_pylons
      name: Tune the pylons
      goal: run.minigames_won >= puzzles
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 40
      currency: 15
  rewards:
    xp_per_node: 3
    currency_per_node: 1
    xp: 320
    currency: 120
    unlocks: [valerii_legend, valerii_border, valerii_elite_deck]
