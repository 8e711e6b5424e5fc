valerii:
  name: The Valerii
  leader: High Commander Valerius IX
  flavor: The wall holds because nobody is allowed to leave it.
  bans: [drifter, catalyst]
  deck: {shield_drill: 1, rift_strike: 1}
  signatures:
    anchor: oath_of_the_wall
    conduit: beacon_arc
    machinist: field_works
  passive:
    name: Stasis Lock
    values: {block: 3}
    triggers:
      - when: turn_start
        if: turn > 1 and last_turn.hp_lost == 0
        effects: [{do: block, amount: block}]
  locked: [passive.values.block]

syntacta:
  name: The Syntacta
  leader: the Arch Logos
  flavor: Everything is a variable, and some variables cancel.
  bans: [catalyst]
  deck: {first_principles: 1, hazard_guard: 1}
  signatures:
    anchor: load_table
    drifter: firing_solution
    conduit: rated_load
    machinist: targeting_routine
  passive:
    name: Logic Stream
    cooldown: 1
    values: {seen: 2}
    requires: hero.draw_pile >= seen
    effects:
      - {do: move, from: draw, look: seen, into: draw_bottom}
  locked: [passive.cooldown, passive.values.seen]

aethari:
  name: The Aethari
  leader: Baroness Lux
  flavor: Blood is a currency, and the rate is excellent.
  bans: [machinist]
  deck: {gilded_lancet: 1, dividend: 1}
  signatures:
    anchor: molten_ballast
    drifter: gilt_round
    conduit: blood_current
    catalyst: tincture_of_gold
  passive:
    name: Echo Burn
    values: {burn: 2, bonus_percent: 20}
    modifiers: {damage_percent: bonus_percent}
    triggers:
      - when: turn_start
        effects: [{do: lose_hp, amount: "min(burn, hero.hp - 1)"}]
  locked: [passive.values.burn, passive.values.bonus_percent]

annalis:
  name: The Annalis
  leader: Olar, the First Scribe
  flavor: Only what is written down ever happened.
  bans: [machinist, catalyst]
  deck: {marginal_note: 1, rift_strike: 1}
  signatures:
    anchor: foundation_record
    drifter: remembered_shot
    conduit: afterimage_bolt
  passive:
    name: Echo Recall
    cooldown: 1
    requires: hero.discard_pile > 0 and hero.hand < rules.hand_limit
    effects:
      - {do: recall, cost: 1}
  locked: [passive.cooldown, passive.effects.0.cost]

salvari:
  name: The Salvari
  leader: Kaelen, the Custodian
  flavor: Thieves who keep leaving things better than they found them.
  bans: [conduit]
  deck: {pipe_wrench: 1, patch_plate: 1}
  signatures:
    anchor: loose_counterweight
    drifter: reloaded_casing
    machinist: bent_girder
    catalyst: sump_sample
  passive:
    name: Scrap Protocol
    values: {energy: 1}
    triggers:
      - when: card_exhausted
        effects: [{do: energy, amount: energy}]
  locked: [passive.values.energy]

unaligned:
  name: Unaligned
  flavor: No house, no orders and no help.
  modes: [rift_run]
  deck: {contractors_edge: 1, field_kit: 1}
  signatures:
    anchor: dead_lift
    drifter: warning_shot
    conduit: bootleg_cell
    machinist: spanner_toss
    catalyst: unlabelled_vial
