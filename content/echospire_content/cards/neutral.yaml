# Starters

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
  values: {block: 6, draw: 1}
  effects:
    - {do: block, amount: block}
    - {do: draw, amount: draw}
  upgrade: {block: 9}

# Offered to every class and faction.

hull_breaker:
  name: Hull Breaker
  type: attack
  rarity: common
  cost: 2
  values: {damage: 22, breach: 3}
  effects:
    - {do: lose_block, to: target}
    - {do: damage, amount: damage}
    - {do: status, status: breach, amount: breach}
  upgrade: {damage: 26}

tangle_line:
  name: Tangle Line
  type: skill
  rarity: common
  cost: 1
  values: {block: 4, drag: 2}
  effects:
    - {do: block, amount: block}
    - {do: status, status: drag, amount: drag}
  upgrade: {block: 7}

step_between:
  name: Step Between
  type: skill
  rarity: common
  cost: 1
  values: {block: 7, later: 2}
  effects:
    - {do: block, amount: block}
    - {do: status, status: intercept}
    - {do: status, status: braced, amount: later}
  upgrade: {block: 9, later: 3}

sweep_the_nave:
  name: Sweep the Nave
  type: attack
  rarity: common
  cost: 1
  values: {damage: 7, hits: 2}
  effects:
    - {do: damage, to: all_enemies, amount: damage, times: hits}
  upgrade: {damage: 8}

pilgrims_staff:
  name: Pilgrim's Staff
  type: attack
  rarity: common
  cost: 1
  values: {damage: 8, block: 6}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}
  upgrade: {damage: 10, block: 8}

hobbling_shot:
  name: Hobbling Shot
  type: attack
  rarity: common
  cost: 1
  values: {damage: 7, drag: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: drag, amount: drag}
  upgrade: {damage: 9, drag: 2}

second_wind:
  name: Second Wind
  type: skill
  rarity: uncommon
  cost: 0
  keywords: [exhaust]
  values: {draw: 2, burn: 2}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: draw, amount: draw}
  upgrade: {draw: 3}

mercy_stroke:
  name: Mercy Stroke
  type: attack
  rarity: uncommon
  cost: 1
  values: {damage: 9, bonus: 7, divisor: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: damage, amount: bonus, if: target.hp <= target.max_hp / divisor}
  upgrade: {damage: 12, bonus: 9}

field_blessing:
  name: Field Blessing
  type: skill
  rarity: uncommon
  cost: 1
  values: {block: 7, cards: 1}
  effects:
    - {do: block, amount: block}
    - {do: upgrade, amount: cards}
  upgrade: {block: 8, cards: 3}

name_the_heresy:
  name: Name the Heresy
  type: skill
  rarity: uncommon
  cost: 0
  keywords: [exhaust]
  values: {breach: 1, drag: 1}
  effects:
    - {do: status, status: breach, amount: breach}
    - {do: status, status: drag, amount: drag}
  upgrade: {breach: 2, drag: 2}

sealed_alcove:
  name: Sealed Alcove
  type: skill
  rarity: uncommon
  cost: 2
  keywords: [retain]
  values: {block: 15}
  effects:
    - {do: block, amount: block}
  upgrade: {block: 20}

tempered_habit:
  name: Tempered Habit
  type: power
  rarity: uncommon
  cost: 1
  values: {bonus: 2}
  modifiers: {block_bonus: bonus}
  upgrade: {bonus: 3}

steady_nerve:
  name: Steady Nerve
  type: power
  rarity: rare
  cost: 1
  values: {strength: 3}
  effects:
    - {do: status, status: strength, amount: strength}
  upgrade: {strength: 4}

book_of_hours:
  name: Book of Hours
  type: power
  rarity: rare
  cost: 0
  values: {draw: 1}
  modifiers: {draw: draw}
  upgrade: {draw: 2}

falling_steeple:
  name: Falling Steeple
  type: attack
  rarity: rare
  cost: 3
  values: {damage: 36, energy: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: stored_charge, amount: energy, if: target.hp == 0}
  upgrade: {damage: 45}
