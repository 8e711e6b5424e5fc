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
