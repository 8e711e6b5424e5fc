# Each pair starts with one card of its own. These are what bring the pairs level with one another.

oath_of_the_wall:
  name: Oath of the Wall
  type: attack
  rarity: starter
  class: anchor
  faction: valerii
  cost: 1
  values: {damage: 6, block: 5}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
  upgrade: {damage: 9}

load_table:
  name: Load Table
  type: attack
  rarity: starter
  class: anchor
  faction: syntacta
  cost: 1
  values: {damage: 9, block: 4, density: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
    - {do: status, status: density, amount: density}
  upgrade: {damage: 12}

molten_ballast:
  name: Molten Ballast
  type: attack
  rarity: starter
  class: anchor
  faction: aethari
  cost: 1
  values: {burn: 1, damage: 11, block: 7}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: damage, amount: damage}
    - {do: block, amount: block}
  upgrade: {damage: 14}

foundation_record:
  name: Foundation Record
  type: attack
  rarity: starter
  class: anchor
  faction: annalis
  cost: 1
  values: {damage: 10, density: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: density, amount: density}
  upgrade: {damage: 13}

loose_counterweight:
  name: Loose Counterweight
  type: attack
  rarity: starter
  class: anchor
  faction: salvari
  cost: 1
  values: {damage: 5, block: 3}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
  upgrade: {damage: 8}

dead_lift:
  name: Dead Lift
  type: attack
  rarity: starter
  class: anchor
  faction: unaligned
  cost: 1
  keywords: [retain]
  values: {damage: 13, density: 1}
  effects:
    - {do: status, status: density, amount: density}
    - {do: damage, amount: damage}
  upgrade: {damage: 16}

firing_solution:
  name: Firing Solution
  type: attack
  rarity: starter
  class: drifter
  faction: syntacta
  cost: 1
  values: {damage: 14, block: 3, lock: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
    - {do: status, status: echo_lock, amount: lock}
  upgrade: {damage: 17}

gilt_round:
  name: Gilt Round
  type: attack
  rarity: starter
  class: drifter
  faction: aethari
  cost: 1
  values: {burn: 1, damage: 13}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: damage, amount: damage}
  upgrade: {damage: 16}

remembered_shot:
  name: Remembered Shot
  type: attack
  rarity: starter
  class: drifter
  faction: annalis
  cost: 1
  keywords: [retain]
  values: {damage: 12, block: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
  upgrade: {damage: 15}

reloaded_casing:
  name: Reloaded Casing
  type: attack
  rarity: starter
  class: drifter
  faction: salvari
  cost: 1
  values: {damage: 5}
  effects:
    - {do: damage, amount: damage}
  upgrade: {damage: 8}

warning_shot:
  name: Warning Shot
  type: attack
  rarity: starter
  class: drifter
  faction: unaligned
  cost: 1
  values: {damage: 12, block: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
  upgrade: {damage: 15}

beacon_arc:
  name: Beacon Arc
  type: attack
  rarity: starter
  class: conduit
  faction: valerii
  cost: 1
  values: {damage: 10, block: 11}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
  upgrade: {damage: 13}

rated_load:
  name: Rated Load
  type: attack
  rarity: starter
  class: conduit
  faction: syntacta
  cost: 1
  values: {damage: 13, cooled: 2, block: 4}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
    - {do: remove_status, status: overload, amount: cooled}
  upgrade: {damage: 16}

blood_current:
  name: Blood Current
  type: attack
  rarity: starter
  class: conduit
  faction: aethari
  cost: 1
  values: {damage: 9, heal: 7}
  effects:
    - {do: damage, amount: damage}
    - {do: heal, amount: heal}
  upgrade: {damage: 12}
  keywords: [exhaust]

afterimage_bolt:
  name: Afterimage Bolt
  type: attack
  rarity: starter
  class: conduit
  faction: annalis
  cost: 1
  keywords: [retain]
  values: {damage: 8, block: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
  upgrade: {damage: 11}

bootleg_cell:
  name: Bootleg Cell
  type: attack
  rarity: starter
  class: conduit
  faction: unaligned
  cost: 1
  values: {burn: 2, damage: 17}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: damage, amount: damage}
  upgrade: {damage: 20}

field_works:
  name: Field Works
  type: attack
  rarity: starter
  class: machinist
  faction: valerii
  cost: 1
  values: {damage: 7, block: 3}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
  upgrade: {damage: 10}

targeting_routine:
  name: Targeting Routine
  type: attack
  rarity: starter
  class: machinist
  faction: syntacta
  cost: 1
  values: {damage: 9, block: 4, breach: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
    - {do: status, status: breach, amount: breach}
  upgrade: {damage: 12}

bent_girder:
  name: Bent Girder
  type: attack
  rarity: starter
  class: machinist
  faction: salvari
  cost: 1
  values: {damage: 5, block: 2, repair: 3}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
    - {do: heal, to: constructs, amount: repair}
  upgrade: {damage: 8}

spanner_toss:
  name: Spanner Toss
  type: attack
  rarity: starter
  class: machinist
  faction: unaligned
  cost: 1
  values: {damage: 3, block: 1}
  effects:
    - {do: damage, to: all_enemies, amount: damage}
    - {do: block, amount: block}
  upgrade: {damage: 6}

tincture_of_gold:
  name: Tincture of Gold
  type: attack
  rarity: starter
  class: catalyst
  faction: aethari
  cost: 1
  values: {damage: 13, block: 15, corrosion: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
    - {do: status, status: corrosion, amount: corrosion}
  upgrade: {damage: 16}

sump_sample:
  name: Sump Sample
  type: attack
  rarity: starter
  class: catalyst
  faction: salvari
  cost: 1
  values: {burn: 1, damage: 3}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: damage, amount: damage}
  upgrade: {damage: 6}

unlabelled_vial:
  name: Unlabelled Vial
  type: attack
  rarity: starter
  class: catalyst
  faction: unaligned
  cost: 1
  values: {damage: 18, block: 15, corrosion: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
    - {do: status, status: corrosion, amount: corrosion}
  upgrade: {damage: 21}
