# Each pair starts with one card of its own. These are what bring the pairs level with one another.

oath_of_the_wall:
  name: Oath of the Wall
  type: attack
  rarity: starter
  class: anchor
  faction: valerii
  cost: 1
  keywords: [exhaust]
  values: {damage: 5, evasion: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: evasion, amount: evasion}
  upgrade: {damage: 8}

load_table:
  name: Load Table
  type: attack
  rarity: starter
  class: anchor
  faction: syntacta
  cost: 1
  values: {damage: 10, block: 4, density: 3}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
    - {do: status, status: density, amount: density}
  upgrade: {damage: 13}

molten_ballast:
  name: Molten Ballast
  type: attack
  rarity: starter
  class: anchor
  faction: aethari
  cost: 1
  values: {burn: 2, damage: 17, block: 8}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: damage, amount: damage}
    - {do: block, amount: block}
  upgrade: {damage: 20}

foundation_record:
  name: Foundation Record
  type: attack
  rarity: starter
  class: anchor
  faction: annalis
  cost: 1
  values: {damage: 13, density: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: density, amount: density}
  upgrade: {damage: 16}

loose_counterweight:
  name: Loose Counterweight
  type: attack
  rarity: starter
  class: anchor
  faction: salvari
  cost: 1
  values: {burn: 1, damage: 6, evasion: 1}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: damage, amount: damage}
    - {do: status, status: evasion, amount: evasion}
  upgrade: {damage: 9}

dead_lift:
  name: Dead Lift
  type: attack
  rarity: starter
  class: anchor
  faction: unaligned
  cost: 1
  keywords: [retain]
  values: {damage: 16, density: 1}
  effects:
    - {do: status, status: density, amount: density}
    - {do: damage, amount: damage}
  upgrade: {damage: 19}

firing_solution:
  name: Firing Solution
  type: attack
  rarity: starter
  class: drifter
  faction: syntacta
  cost: 1
  keywords: [exhaust]
  values: {damage: 16, lock: 1, growth: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: echo_lock, amount: lock}
    - {do: max_hp, amount: growth}
  upgrade: {damage: 19}

gilt_round:
  name: Gilt Round
  type: attack
  rarity: starter
  class: drifter
  faction: aethari
  cost: 1
  values: {burn: 1, damage: 18}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: damage, amount: damage}
  upgrade: {damage: 21}

remembered_shot:
  name: Remembered Shot
  type: attack
  rarity: starter
  class: drifter
  faction: annalis
  cost: 1
  keywords: [exhaust]
  values: {damage: 9, growth: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: max_hp, amount: growth}
  upgrade: {damage: 12}

reloaded_casing:
  name: Reloaded Casing
  type: attack
  rarity: starter
  class: drifter
  faction: salvari
  cost: 1
  values: {burn: 2, damage: 7, evasion: 1}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: damage, amount: damage}
    - {do: status, status: evasion, amount: evasion}
  upgrade: {damage: 10}

warning_shot:
  name: Warning Shot
  type: attack
  rarity: starter
  class: drifter
  faction: unaligned
  cost: 1
  values: {damage: 14, block: 3}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
  upgrade: {damage: 17}

beacon_arc:
  name: Beacon Arc
  type: attack
  rarity: starter
  class: conduit
  faction: valerii
  cost: 1
  keywords: [retain]
  values: {damage: 11, evasion: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: evasion, amount: evasion}
  upgrade: {damage: 14}

rated_load:
  name: Rated Load
  type: attack
  rarity: starter
  class: conduit
  faction: syntacta
  cost: 1
  values: {damage: 25, cooled: 2, block: 7}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
    - {do: remove_status, status: overload, amount: cooled}
  upgrade: {damage: 28}

blood_current:
  name: Blood Current
  type: attack
  rarity: starter
  class: conduit
  faction: aethari
  cost: 1
  values: {damage: 3, heal: 2, evasion: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: heal, amount: heal}
    - {do: status, status: evasion, amount: evasion}
  upgrade: {damage: 6}

afterimage_bolt:
  name: Afterimage Bolt
  type: attack
  rarity: starter
  class: conduit
  faction: annalis
  cost: 1
  keywords: [exhaust]
  values: {damage: 21, growth: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: max_hp, amount: growth}
  upgrade: {damage: 24}

bootleg_cell:
  name: Bootleg Cell
  type: attack
  rarity: starter
  class: conduit
  faction: unaligned
  cost: 1
  keywords: [retain]
  values: {burn: 2, damage: 26, draw: 2}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: damage, amount: damage}
    - {do: draw, amount: draw}
  upgrade: {damage: 29}

field_works:
  name: Field Works
  type: attack
  rarity: starter
  class: machinist
  faction: valerii
  cost: 1
  values: {damage: 3, evasion: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: evasion, amount: evasion}
  upgrade: {damage: 6}

targeting_routine:
  name: Targeting Routine
  type: attack
  rarity: starter
  class: machinist
  faction: syntacta
  cost: 1
  values: {damage: 18, block: 8, breach: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
    - {do: status, status: breach, amount: breach}
  upgrade: {damage: 21}

bent_girder:
  name: Bent Girder
  type: attack
  rarity: starter
  class: machinist
  faction: salvari
  cost: 1
  values: {damage: 3, repair: 3, evasion: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: heal, to: constructs, amount: repair}
    - {do: status, status: evasion, amount: evasion}
  upgrade: {damage: 6}

spanner_toss:
  name: Spanner Toss
  type: attack
  rarity: starter
  class: machinist
  faction: unaligned
  cost: 1
  values: {damage: 4, evasion: 1}
  effects:
    - {do: damage, to: all_enemies, amount: damage}
    - {do: status, status: evasion, amount: evasion}
  upgrade: {damage: 7}

tincture_of_gold:
  name: Tincture of Gold
  type: attack
  rarity: starter
  class: catalyst
  faction: aethari
  cost: 1
  keywords: [exhaust]
  values: {damage: 5, block: 6, breach: 2, growth: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
    - {do: status, status: breach, amount: breach}
    - {do: max_hp, amount: growth}
  upgrade: {damage: 8}

sump_sample:
  name: Sump Sample
  type: attack
  rarity: starter
  class: catalyst
  faction: salvari
  cost: 1
  values: {burn: 2, damage: 6}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: damage, amount: damage}
  upgrade: {damage: 9}

unlabelled_vial:
  name: Unlabelled Vial
  type: attack
  rarity: starter
  class: catalyst
  faction: unaligned
  cost: 1
  keywords: [exhaust]
  values: {damage: 12, corrosion: 2, breach: 2, growth: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: corrosion, amount: corrosion}
    - {do: status, status: breach, amount: breach}
    - {do: max_hp, amount: growth}
  upgrade: {damage: 15}
