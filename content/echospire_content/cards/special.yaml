# Cards that come from events, services, enemies and other cards, and are never offered.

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

phase_needle:
  name: Phase Needle
  type: attack
  rarity: special
  cost: 0
  keywords: [exhaust]
  values: {damage: 3}
  effects:
    - {do: damage, amount: damage}
  upgrade: {damage: 5}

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

rift_sickness:
  name: Rift Sickness
  type: scar
  rarity: special
  cost: 0

# Enemies put these in the piles for one fight.

line_noise:
  name: Line Noise
  type: scar
  rarity: special
  cost: 0
  keywords: [fleeting]

sump_tar:
  name: Sump Tar
  flavor: It takes a moment to scrape off.
  type: skill
  rarity: special
  cost: 1
  keywords: [exhaust]

# These come only in elite starter decks.

second_principles:
  name: Second Principles
  type: attack
  rarity: special
  cost: 1
  values: {damage: 11, draw: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: draw, amount: draw}
  upgrade: {damage: 15}

preferred_dividend:
  name: Preferred Dividend
  type: skill
  rarity: special
  cost: 1
  keywords: [exhaust]
  values: {block: 9, heal: 8}
  effects:
    - {do: block, amount: block}
    - {do: heal, amount: heal}
  upgrade: {heal: 11}

kaelens_own_wrench:
  name: Kaelen's Own Wrench
  type: attack
  rarity: special
  cost: 1
  keywords: [exhaust]
  values: {damage: 13}
  effects:
    - {do: damage, amount: damage}
  upgrade: {damage: 18}
