pipe_wrench:
  name: Pipe Wrench
  type: attack
  rarity: starter
  faction: salvari
  cost: 1
  keywords: [exhaust]
  values: {damage: 6}
  effects:
    - {do: damage, amount: damage}
  upgrade: {damage: 10}

patch_plate:
  name: Patch Plate
  type: skill
  rarity: starter
  faction: salvari
  cost: 1
  values: {block: 5}
  effects:
    - {do: block, amount: block}
  upgrade: {block: 9}

strip_for_parts:
  name: Strip for Parts
  type: skill
  rarity: common
  faction: salvari
  cost: 1
  values: {block: 13}
  effects:
    - {do: block, amount: block}
    - {do: exhaust, optional: true}
  upgrade: {block: 16}

rummage:
  name: Rummage
  type: skill
  rarity: common
  faction: salvari
  cost: 1
  keywords: [exhaust]
  values: {parts: 1, block: 3}
  effects:
    - {do: create, card: spare_part, amount: parts}
    - {do: block, amount: block}
  upgrade: {parts: 2}

scrap_shot:
  name: Scrap Shot
  type: attack
  rarity: common
  faction: salvari
  cost: 1
  values: {damage: 8, each: 3}
  effects:
    - {do: damage, amount: damage + each * this_turn.exhausted}
  upgrade: {damage: 10, each: 4}

bottled_boiler:
  name: Bottled Boiler
  type: attack
  rarity: common
  faction: salvari
  cost: 2
  keywords: [exhaust]
  values: {damage: 22}
  effects:
    - {do: damage, to: all_enemies, amount: damage}
  upgrade: {damage: 26}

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
      limit: 2
      per: turn
    - when: block_broken
      effects:
        - {do: status, status: stored_charge, amount: charge}
  upgrade: {cost: 0}

picked_clean:
  name: Picked Clean
  type: power
  rarity: uncommon
  faction: salvari
  cost: 0
  values: {cards: 2}
  triggers:
    - when: construct_lost
      effects:
        - {do: status, status: forethought, amount: cards}
    - when: block_broken
      effects:
        - {do: status, status: forethought, amount: cards}
  upgrade: {cards: 3}

midden_wall:
  name: Midden Wall
  type: skill
  rarity: uncommon
  faction: salvari
  cost: 1
  values: {block: 6, each: 1, most: 8}
  effects:
    - {do: block, amount: "block + each * min(hero.exhaust_pile, most)"}
  upgrade: {block: 9}

saint_of_leftovers:
  name: Saint of Leftovers
  type: skill
  rarity: rare
  faction: salvari
  cost: 1
  keywords: [exhaust, unique]
  values: {block: 5, cards: 2}
  effects:
    - {do: block, amount: block}
    - {do: move, from: exhaust, into: hand, amount: cards, optional: true}
  upgrade: {cards: 3}
