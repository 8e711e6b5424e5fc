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
