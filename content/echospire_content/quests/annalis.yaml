errata:
  name: Errata
  mode: campaign
  faction: annalis
  campaign: The Great Purge
  after: [first_record]
  story: >-
    Olar has found people in the record who should not be there. He speaks of your corrections in the past tense.
  ending: The page is clean. You are fairly sure that there used to be more houses on this street.
  values: {skirmishes: 2, events: 2, enemy_strength: 1, noise: 3}
  realms:
    - {map: errata, realms: [pale_stacks], bosses: [temporal_parasite], hp_percent: 161, damage_percent: 161}
  objectives:
    - id: strike_out_the_false
      name: Strike out the false
      goal: run.skirmishes_won >= skirmishes
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 20
      currency: 5
    - id: take_testimony
      name: Take testimony
      goal: run.events_met >= events
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 20
      currency: 5
  rewards: {xp_per_node: 3, currency_per_node: 1, xp: 80, currency: 30}

variant_readings:
  name: The Variant Readings
  mode: campaign
  faction: annalis
  campaign: The Great Purge
  after: [errata]
  story: >-
    One woman has survived in a hundred conflicting versions. Somewhere among them is a true day, and Olar wants it.
  ending: A single afternoon is bottled and shelved. It rained, and that is now certain.
  values: {elites: 2, puzzles: 1, enemy_strength: 1, enemy_hp: 18}
  realms:
    - {map: rift, realms: [bleeding_verge], hp_percent: 130, damage_percent: 130}
    - {map: variant_readings, realms: [pale_stacks], hp_percent: 238, damage_percent: 214}
  objectives:
    - id: silence_the_variants
      name: Silence the variants
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 30
      currency: 10
    - id: recover_pure_soul_data
      name: Recover pure Soul-Data
      goal: run.minigames_won >= puzzles
      missed: [{do: status, status: entrenched_foe, amount: enemy_hp}]
      xp: 30
      currency: 10
  rewards: {xp_per_node: 3, currency_per_node: 1, xp: 160, currency: 60}

great_purge:
  name: The Great Purge
  mode: campaign
  faction: annalis
  campaign: The Great Purge
  after: [variant_readings]
  story: The proof is nearly whole. Its last obstacle is another Olar, with another proof, just as good.
  ending: The Prime Axiom is read aloud, and ash falls for a week. What remains is true, and very quiet.
  values: {puzzles: 2, elites: 2, rescues: 2, noise: 4, enemy_strength: 2, flank_percent: 15}
  realms:
    - {map: rift, realms: [null_lattice], hp_percent: 130, damage_percent: 130}
    - {map: rift, realms: [bleeding_verge], hp_percent: 200, damage_percent: 180}
    - {map: great_purge, realms: [pale_stacks], bosses: [olar_apocryphal], hp_percent: 266, damage_percent: 225}
  objectives:
    - id: compile_the_soul_data
      name: Compile the Soul-Data
      goal: run.minigames_won >= puzzles
      missed: [{do: status, status: jammed, amount: noise}]
      xp: 40
      currency: 15
    - id: erase_the_pretenders
      name: Erase the pretenders
      goal: run.elites_won >= elites
      missed: [{do: status, status: expected, amount: enemy_strength}]
      xp: 40
      currency: 15
    - id: guard_the_true_record
      name: Guard the true record
      goal: run.vips_saved >= rescues
      missed: [{do: status, status: open_flank, amount: flank_percent}]
      xp: 40
      currency: 15
  rewards:
    xp_per_node: 3
    currency_per_node: 1
    xp: 320
    currency: 120
    unlocks: [annalis_legend, annalis_border, annalis_elite_deck]
