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

phalanx_thrust:
  name: Phalanx Thrust
  type: attack
  rarity: common
  faction: valerii
  cost: 1
  values: {damage: 12, bonus: 7}
  effects:
    - {do: damage, amount: damage}
    - {do: damage, amount: bonus, if: hero.block > 0}
  upgrade: {damage: 14, bonus: 9}

arrest_the_hour:
  name: Arrest the Hour
  type: attack
  rarity: common
  faction: valerii
  cost: 2
  values: {damage: 25, frail: 20}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: stasis, if: target.hp <= frail}
  upgrade: {damage: 30, frail: 26}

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
  cost: 1
  keywords: [exhaust]
  effects:
    - {do: status, status: stasis}
  upgrade: {cost: 0}

break_the_statue:
  name: Break the Statue
  type: attack
  rarity: uncommon
  faction: valerii
  cost: 1
  keywords: [retain]
  values: {damage: 17, bonus: 21}
  effects:
    - {do: damage, amount: damage}
    - {do: damage, amount: bonus, if: target.stasis > 0 or target.stasis_immunity > 0}
  upgrade: {damage: 20, bonus: 25}

iron_will:
  name: Iron Will
  type: power
  rarity: rare
  faction: valerii
  cost: 1
  values: {strength: 1}
  triggers:
    - when: turn_end
      if: hero.block > 0
      effects:
        - {do: status, status: strength, amount: strength}
  upgrade: {cost: 0}
  locked: [values.strength]

edict_of_stillness:
  name: Edict of Stillness
  type: skill
  rarity: rare
  faction: valerii
  cost: 3
  keywords: [exhaust]
  values: {block: 8}
  effects:
    - {do: status, status: stasis, to: all_enemies}
    - {do: block, amount: block}
  upgrade: {cost: 2}
