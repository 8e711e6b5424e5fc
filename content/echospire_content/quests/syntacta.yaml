missing_term:
  name: The Missing Term
  mode: campaign
  faction: syntacta
  campaign: The Grand Equation
  after: [calibration_sequence]
  story: The Equation has a hole in it, the shape of something Hesper once knew. A fragment has been sighted.
  ending: The fragment fits. The Arch Logos is silent for a whole second, which is unprecedented.
  values: {puzzles: 1, events: 2, noise: 3, enemy_hp: 12}
  realms:
    - {map: missing_term, realms: [null_lattice], bosses: [null_arbiter], hp_percent: 173, damage_percent: 173}
  objectives:
    - id: decode_the_sector
      name: Decode the sector
      goal: run.minigames_won >= puzzles
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 20
      currency: 5
    - id: sample_the_anomalies
      name: Sample the anomalies
      goal: run.events_met >= events
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 20
      currency: 5
  rewards: {xp_per_node: 3, currency_per_node: 1, xp: 80, currency: 30}

proof_by_exhaustion:
  name: Proof by Exhaustion
  mode: campaign
  faction: syntacta
  campaign: The Grand Equation
  after: [missing_term]
  story: The next fragment is in one of nine thousand broken rifts. The Arch Logos proposes that you check them.
  ending: The code is recovered. Four districts are deleted to make room for it.
  values: {elites: 2, rescues: 1, enemy_strength: 1, noise: 3}
  realms:
    - {map: rift, realms: [pale_stacks], hp_percent: 130, damage_percent: 130}
    - {map: proof_by_exhaustion, realms: [null_lattice], hp_percent: 233, damage_percent: 212}
  objectives:
    - id: eliminate_the_hard_cases
      name: Eliminate the hard cases
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 30
      currency: 10
    - id: preserve_the_data
      name: Preserve the data
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 30
      currency: 10
  rewards: {xp_per_node: 3, currency_per_node: 1, xp: 160, currency: 60}

grand_equation:
  name: The Grand Equation
  mode: campaign
  faction: syntacta
  campaign: The Grand Equation
  after: [proof_by_exhaustion]
  story: One step remains, and it is the question that broke Hesper. Go to the core and make it stop.
  ending: >-
    The Perfect Algorithm returns. The Sector leaves the universe without a sound, and nobody inside feels a thing.
  values: {puzzles: 2, elites: 2, rescues: 2, noise: 4, enemy_strength: 2, enemy_hp: 25}
  realms:
    - {map: rift, realms: [prismatic_exchange], hp_percent: 130, damage_percent: 130}
    - {map: rift, realms: [null_lattice], hp_percent: 200, damage_percent: 180}
    - map: grand_equation
      realms: [shattered_core]
      bosses: [halting_problem]
      hp_percent: 281
      damage_percent: 236
  objectives:
    - id: verify_the_lemmas
      name: Verify the lemmas
      goal: run.minigames_won >= puzzles
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 40
      currency: 15
    - id: remove_the_counterexamples
      name: Remove the counterexamples
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 40
      currency: 15
    - id: protect_the_working
      name: Protect the working
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 40
      currency: 15
  rewards:
    xp_per_node: 3
    currency_per_node: 1
    xp: 320
    currency: 120
    unlocks: [syntacta_legend, syntacta_border, syntacta_elite_deck]
