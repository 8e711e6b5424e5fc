gilded_lancet:
  name: Gilded Lancet
  type: attack
  rarity: starter
  faction: aethari
  cost: 0
  values: {burn: 1, damage: 8}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: damage, amount: damage}
  upgrade: {damage: 11}

dividend:
  name: Dividend
  type: skill
  rarity: starter
  faction: aethari
  cost: 1
  keywords: [exhaust]
  values: {block: 6, heal: 6}
  effects:
    - {do: block, amount: block}
    - {do: heal, amount: heal}
  upgrade: {heal: 9}

searing_transaction:
  name: Searing Transaction
  type: attack
  rarity: common
  faction: aethari
  cost: 1
  values: {burn: 3, damage: 15}
  effects:
    - {do: lose_hp, to: self, amount: burn}
    - {do: damage, amount: damage}
  upgrade: {damage: 20}
  locked: [values.burn, values.damage]

shard_draught:
  name: Shard Draught
  type: skill
  rarity: common
  faction: aethari
  cost: 0
  values: {burn: 1, kindle: 60, draw: 1}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: status, status: kindle, amount: kindle}
    - {do: draw, amount: draw}
  upgrade: {kindle: 100}

volatile_investment:
  name: Volatile Investment
  type: attack
  rarity: uncommon
  faction: aethari
  cost: 2
  values: {damage: 10, bloodied: 18}
  effects:
    - {do: damage, amount: damage, if: this_turn.hp_lost == 0}
    - {do: damage, amount: bloodied, if: this_turn.hp_lost > 0}
  upgrade: {damage: 14, bloodied: 24}
  locked: [values.damage, values.bloodied]

profit_margin:
  name: Profit Margin
  type: power
  rarity: rare
  faction: aethari
  cost: 0
  values: {damage: 4}
  triggers:
    - when: hp_lost
      if: event.from_card
      effects:
        - {do: damage, to: random_enemy, amount: damage}
  upgrade: {damage: 6}
  locked: [values.damage]

plant_feet:
  name: Plant Feet
  type: skill
  rarity: starter
  class: anchor
  cost: 1
  values: {block: 6, density: 2}
  effects:
    - {do: block, amount: block}
    - {do: status, status: density, amount: density}
  upgrade: {block: 9}

pressure_release:
  name: Pressure Release
  type: attack
  rarity: starter
  class: anchor
  cost: 1
  values: {damage: 5, each: 2}
  effects:
    - {do: vent, save: mass}
    - {do: damage, amount: damage + each * mass}
  upgrade: {each: 3}

bulkhead:
  name: Bulkhead
  type: skill
  rarity: common
  class: anchor
  cost: 2
  values: {block: 14, density: 1}
  effects:
    - {do: block, amount: block}
    - {do: status, status: density, amount: density}
  upgrade: {block: 18}

recoil_plating:
  name: Recoil Plating
  type: power
  rarity: uncommon
  class: anchor
  cost: 1
  values: {damage: 4}
  triggers:
    - when: attacked
      effects:
        - {do: damage, to: target, amount: damage}
  upgrade: {damage: 6}

core_collapse:
  name: Core Collapse
  type: attack
  rarity: rare
  class: anchor
  cost: 2
  values: {damage: 10, each: 4}
  effects:
    - {do: vent, save: mass}
    - {do: damage, amount: damage + each * mass}
    - {do: block, amount: mass}
  upgrade: {each: 5}

marginal_note:
  name: Marginal Note
  type: skill
  rarity: starter
  faction: annalis
  cost: 0
  values: {block: 4}
  effects:
    - {do: block, amount: block}
  upgrade: {block: 6}

cite_precedent:
  name: Cite Precedent
  type: skill
  rarity: uncommon
  faction: annalis
  cost: 1
  keywords: [exhaust]
  values: {block: 6}
  effects:
    - {do: block, amount: block}
    - {do: recall, cost: -1}
  upgrade: {block: 9}

hungry_light:
  name: Hungry Light
  type: attack
  rarity: special
  cost: 0
  anomaly: {weight: 1}
  values: {damage: 20, heal: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: heal, amount: heal}
  locked: [cost, values.damage]

bone_lance:
  name: Bone Lance
  type: attack
  rarity: special
  cost: 1
  anomaly: {weight: 3}
  values: {damage: 14, breach: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: breach, amount: breach}

glass_carapace:
  name: Glass Carapace
  type: skill
  rarity: special
  cost: 1
  anomaly: {weight: 3}
  values: {block: 14}
  effects:
    - {do: block, amount: block}

spore_burst:
  name: Spore Burst
  type: attack
  rarity: special
  cost: 1
  anomaly: {weight: 2}
  values: {damage: 9, drag: 1}
  effects:
    - {do: damage, to: all_enemies, amount: damage}
    - {do: status, status: drag, amount: drag, to: all_enemies}

extra_heart:
  name: Extra Heart
  type: skill
  rarity: special
  cost: 0
  anomaly: {weight: 2}
  values: {energy: 1, draw: 2}
  effects:
    - {do: energy, amount: energy}
    - {do: draw, amount: draw}

sun_eater:
  name: Sun Eater
  type: attack
  rarity: special
  cost: 2
  anomaly: {weight: 1, legendary: true}
  values: {damage: 20}
  effects:
    - {do: damage, to: all_enemies, amount: damage}

unbroken_shell:
  name: Unbroken Shell
  type: skill
  rarity: special
  cost: 2
  anomaly: {weight: 1, legendary: true}
  values: {block: 20, strength: 1}
  effects:
    - {do: block, amount: block}
    - {do: status, status: strength, amount: strength}

crude_splice:
  name: Crude Splice
  type: skill
  rarity: starter
  class: catalyst
  cost: 0
  values: {block: 2}
  effects:
    - {do: block, amount: block}
    - {do: mutate}
  upgrade: {block: 5}

caustic_jab:
  name: Caustic Jab
  type: attack
  rarity: starter
  class: catalyst
  cost: 1
  values: {damage: 5, corrosion: 3}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: corrosion, amount: corrosion}
  upgrade: {corrosion: 4, damage: 6}

graft_blade:
  name: Graft Blade
  type: attack
  rarity: common
  class: catalyst
  cost: 1
  values: {damage: 8}
  effects:
    - {do: damage, amount: damage}
    - {do: mutate, cards: random}
  upgrade: {damage: 11}

arc_flash:
  name: Arc Flash
  type: attack
  rarity: starter
  class: conduit
  cost: 2
  keywords: [overload]
  values: {damage: 12}
  effects:
    - {do: damage, to: all_enemies, amount: damage}
  upgrade: {damage: 16}

grounding_strap:
  name: Grounding Strap
  type: skill
  rarity: starter
  class: conduit
  cost: 0
  values: {block: 4, cooled: 1}
  effects:
    - {do: block, amount: block}
    - {do: remove_status, status: overload, amount: cooled}
  upgrade: {block: 6, cooled: 2}

live_wire:
  name: Live Wire
  type: attack
  rarity: common
  class: conduit
  cost: 2
  keywords: [overload]
  values: {damage: 18}
  effects:
    - {do: damage, amount: damage}
  upgrade: {damage: 24}

coolant_flush:
  name: Coolant Flush
  type: skill
  rarity: common
  class: conduit
  cost: 0
  values: {cooled: 2, draw: 1}
  effects:
    - {do: remove_status, status: overload, amount: cooled}
    - {do: draw, amount: draw}
  upgrade: {cooled: 4}

take_bearing:
  name: Take Bearing
  type: skill
  rarity: starter
  class: drifter
  cost: 0
  values: {lock: 2, block: 2}
  effects:
    - {do: status, status: echo_lock, amount: lock}
    - {do: block, amount: block}
  upgrade: {lock: 3}

ranging_shot:
  name: Ranging Shot
  type: attack
  rarity: starter
  class: drifter
  cost: 1
  values: {damage: 7, lock: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: echo_lock, amount: lock}
  upgrade: {damage: 10}

mark_target:
  name: Mark Target
  type: skill
  rarity: common
  class: drifter
  cost: 0
  values: {lock: 2, draw: 1}
  effects:
    - {do: status, status: echo_lock, amount: lock}
    - {do: draw, amount: draw}
  upgrade: {lock: 3}

double_tap:
  name: Double Tap
  type: attack
  rarity: common
  class: drifter
  cost: 1
  values: {damage: 4, hits: 2, lock: 1}
  effects:
    - {do: damage, amount: damage, times: hits}
    - {do: status, status: echo_lock, amount: lock}
  upgrade: {damage: 6}

sentry_turret:
  name: Sentry Turret
  type: skill
  rarity: starter
  class: machinist
  cost: 1
  effects:
    - {do: deploy, construct: sentry_turret}
  upgrade: {}

shield_generator:
  name: Shield Generator
  type: skill
  rarity: starter
  class: machinist
  cost: 1
  effects:
    - {do: deploy, construct: shield_generator}
  upgrade: {}

blast_wall:
  name: Blast Wall
  type: skill
  rarity: common
  class: machinist
  cost: 1
  effects:
    - {do: deploy, construct: blast_wall}
  upgrade: {}

mortar_nest:
  name: Mortar Nest
  type: skill
  rarity: uncommon
  class: machinist
  cost: 2
  effects:
    - {do: deploy, construct: mortar_nest}
  upgrade: {}

rift_strike:
  name: Rift Strike
  type: attack
  rarity: starter
  cost: 1
  values: {damage: 6}
  effects:
    - {do: damage, amount: damage}
  upgrade: {damage: 9}

hazard_guard:
  name: Hazard Guard
  type: skill
  rarity: starter
  cost: 1
  values: {block: 5}
  effects:
    - {do: block, amount: block}
  upgrade: {block: 8}

contractors_edge:
  name: Contractor's Edge
  type: attack
  rarity: starter
  cost: 1
  values: {damage: 8, breach: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: breach, amount: breach}
  upgrade: {damage: 11}

field_kit:
  name: Field Kit
  type: skill
  rarity: starter
  cost: 1
  values: {block: 8, draw: 1}
  effects:
    - {do: block, amount: block}
    - {do: draw, amount: draw}
  upgrade: {block: 11}

hull_breaker:
  name: Hull Breaker
  type: attack
  rarity: common
  cost: 2
  values: {damage: 13, breach: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: breach, amount: breach}
  upgrade: {damage: 17}

tangle_line:
  name: Tangle Line
  type: skill
  rarity: common
  cost: 1
  values: {block: 5, drag: 2}
  effects:
    - {do: block, amount: block}
    - {do: status, status: drag, amount: drag}
  upgrade: {block: 8}

step_between:
  name: Step Between
  type: skill
  rarity: common
  cost: 1
  values: {block: 9}
  effects:
    - {do: block, amount: block}
    - {do: status, status: intercept}
  upgrade: {block: 12}

second_wind:
  name: Second Wind
  type: skill
  rarity: uncommon
  cost: 0
  keywords: [exhaust]
  values: {draw: 2}
  effects:
    - {do: draw, amount: draw}
  upgrade: {draw: 3}

steady_nerve:
  name: Steady Nerve
  type: power
  rarity: rare
  cost: 1
  values: {strength: 2}
  effects:
    - {do: status, status: strength, amount: strength}
  upgrade: {strength: 3}

pipe_wrench:
  name: Pipe Wrench
  type: attack
  rarity: starter
  faction: salvari
  cost: 1
  keywords: [exhaust]
  values: {damage: 8}
  effects:
    - {do: damage, amount: damage}
  upgrade: {damage: 12}

patch_plate:
  name: Patch Plate
  type: skill
  rarity: starter
  faction: salvari
  cost: 1
  keywords: [exhaust]
  values: {block: 7}
  effects:
    - {do: block, amount: block}
  upgrade: {block: 11}

strip_for_parts:
  name: Strip for Parts
  type: skill
  rarity: common
  faction: salvari
  cost: 1
  values: {block: 7}
  effects:
    - {do: block, amount: block}
    - {do: exhaust}
  upgrade: {block: 10}

waste_nothing:
  name: Waste Nothing
  type: power
  rarity: uncommon
  faction: salvari
  cost: 1
  values: {charge: 1}
  triggers:
    - when: construct_lost
      effects:
        - {do: status, status: stored_charge, amount: charge}
    - when: block_broken
      effects:
        - {do: status, status: stored_charge, amount: charge}
  upgrade: {cost: 0}

iron_discipline:
  name: Iron Discipline
  type: skill
  rarity: special
  cost: 0
  values: {block: 6}
  effects:
    - {do: block, amount: block}
  upgrade: {block: 9}
  locked: [cost, values.block]

optimised_draw:
  name: Optimised Draw
  type: skill
  rarity: special
  cost: 0
  keywords: [unique]
  values: {draw: 2, back: 1}
  effects:
    - {do: draw, amount: draw}
    - {do: move, from: hand, into: draw_top, amount: back}
  upgrade: {draw: 3}
  locked: [cost, values.draw, values.back]

borrowed_knowledge:
  name: Borrowed Knowledge
  type: attack
  rarity: special
  cost: 1
  values: {damage: 12}
  effects:
    - {do: damage, amount: damage}
  upgrade: {damage: 16}
  locked: [cost, values.damage]

echo_recall:
  name: Echo Recall
  type: skill
  rarity: special
  cost: 0
  keywords: [exhaust, unique]
  effects:
    - {do: recall}

jury_rigged_coupler:
  name: Jury-Rigged Coupler
  type: skill
  rarity: special
  cost: 0
  keywords: [exhaust]
  values: {energy: 2, block: 5}
  effects:
    - {do: energy, amount: energy}
    - {do: block, amount: block}
  upgrade: {block: 9}
  locked: [cost, values.energy, values.block]

spare_part:
  name: Spare Part
  type: skill
  rarity: special
  cost: 0
  keywords: [exhaust]
  values: {block: 2}
  effects:
    - {do: block, amount: block}
  locked: [cost]

loose_part:
  name: Loose Part
  type: skill
  rarity: special
  cost: 0
  keywords: [exhaust]
  values: {block: 2}
  effects:
    - {do: block, amount: block}
  locked: [cost]

failed_watch:
  name: Failed Watch
  type: scar
  rarity: special
  cost: 0

data_corruption:
  name: Data Corruption
  type: scar
  rarity: special
  cost: 0

false_memory:
  name: False Memory
  type: scar
  rarity: special
  cost: 0

bad_investment:
  name: Bad Investment
  type: scar
  rarity: special
  cost: 0

structural_guilt:
  name: Structural Guilt
  type: scar
  rarity: special
  cost: 0

first_principles:
  name: First Principles
  type: attack
  rarity: starter
  faction: syntacta
  cost: 1
  values: {damage: 8, draw: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: draw, amount: draw}
  upgrade: {damage: 11}

calculated_strike:
  name: Calculated Strike
  type: attack
  rarity: common
  faction: syntacta
  cost: 1
  values: {damage: 8, exact: 14, place: 3}
  effects:
    - {do: damage, amount: damage, if: this_turn.cards != place}
    - {do: damage, amount: exact, if: this_turn.cards == place}
  upgrade: {damage: 11, exact: 18}
  locked: [values.damage, values.exact, values.place]

prune_branches:
  name: Prune Branches
  type: skill
  rarity: common
  faction: syntacta
  cost: 1
  values: {block: 7, scan: 3}
  effects:
    - {do: block, amount: block}
    - {do: scan, amount: scan}
  upgrade: {block: 10}

predictive_model:
  name: Predictive Model
  type: skill
  rarity: uncommon
  faction: syntacta
  cost: 0
  values: {seen: 3, draw: 0}
  effects:
    - {do: reorder, amount: seen}
    - {do: draw, amount: draw}
  upgrade: {draw: 1}
  locked: [values.seen]

recursive_loop:
  name: Recursive Loop
  type: power
  rarity: rare
  faction: syntacta
  cost: 1
  values: {free: 0, draw: 1}
  triggers:
    - when: card_drawn
      if: card.cost == free
      effects:
        - {do: draw, amount: draw}
  upgrade: {cost: 0}
  locked: [values.free, values.draw]

shield_drill:
  name: Shield Drill
  type: skill
  rarity: starter
  faction: valerii
  cost: 1
  values: {block: 7}
  effects:
    - {do: block, amount: block}
    - {do: status, status: intercept}
  upgrade: {block: 10}

stasis_barrier:
  name: Stasis Barrier
  type: skill
  rarity: common
  faction: valerii
  cost: 2
  values: {block: 12, later: 4}
  effects:
    - {do: block, amount: block}
    - {do: status, status: held_line, amount: later}
  upgrade: {block: 16}
  locked: [values.block, values.later]

centurions_resolve:
  name: Centurion's Resolve
  type: skill
  rarity: uncommon
  faction: valerii
  cost: 1
  values: {block: 8, energy: 0}
  effects:
    - {do: block, amount: block}
    - {do: energy, amount: energy}
  upgrade: {energy: 1}
  locked: [values.block, values.energy, upgrade.energy]

lockdown:
  name: Lockdown
  type: skill
  rarity: uncommon
  faction: valerii
  cost: 2
  keywords: [exhaust]
  effects:
    - {do: status, status: stasis}
  upgrade: {cost: 1}

iron_will:
  name: Iron Will
  type: power
  rarity: rare
  faction: valerii
  cost: 2
  values: {strength: 1}
  triggers:
    - when: turn_end
      if: hero.block > 0
      effects:
        - {do: status, status: strength, amount: strength}
  upgrade: {cost: 1}
  locked: [values.strength]
