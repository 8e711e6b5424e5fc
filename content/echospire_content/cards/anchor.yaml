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

ballast_punch:
  name: Ballast Punch
  type: attack
  rarity: common
  class: anchor
  cost: 1
  values: {damage: 8, density: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: density, amount: density}
  upgrade: {damage: 11}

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

challenge:
  name: Challenge
  type: skill
  rarity: common
  class: anchor
  cost: 1
  values: {block: 7, drag: 1}
  effects:
    - {do: block, amount: block}
    - {do: status, status: intercept}
    - {do: status, status: drag, amount: drag, to: all_enemies}
  upgrade: {block: 10}

dead_weight:
  name: Dead Weight
  type: attack
  rarity: common
  class: anchor
  cost: 1
  values: {damage: 5}
  effects:
    - {do: damage, amount: damage + hero.density}
  upgrade: {damage: 9}

shield_ram:
  name: Shield Ram
  type: attack
  rarity: uncommon
  class: anchor
  cost: 1
  values: {damage: 3}
  effects:
    - {do: damage, amount: damage + hero.block}
  upgrade: {cost: 0}

gravity_well:
  name: Gravity Well
  type: attack
  rarity: uncommon
  class: anchor
  cost: 2
  values: {damage: 7, each: 2}
  effects:
    - {do: vent, save: mass}
    - {do: damage, to: all_enemies, amount: damage + each * mass}
  upgrade: {each: 3}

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

accretion:
  name: Accretion
  type: power
  rarity: rare
  class: anchor
  cost: 1
  values: {density: 1, block: 3}
  triggers:
    - when: turn_end
      effects:
        - {do: status, status: density, amount: density}
        - {do: block, amount: block}
  upgrade: {density: 2}
