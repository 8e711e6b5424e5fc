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
