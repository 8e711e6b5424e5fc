# A status given between fights waits for the next one.

fortified:
  name: Fortified
  triggers:
    - {when: combat_start, spends: all, effects: [{do: block, amount: stacks}]}

primed:
  name: Primed
  lasts: round
  modifiers: {energy: stacks}

drained:
  name: Drained
  lasts: round
  debuff: true
  modifiers: {energy: -stacks}

recorded:
  name: Recorded
  triggers:
    - when: combat_start
      spends: all
      effects: [{do: copy, cards: random, from: deck, into: discard, times: stacks}]

unit_447:
  name: Unit 447
  values: {damage: 3}
  triggers:
    - {when: allies_act, effects: [{do: damage, amount: damage, times: stacks}]}
  locked: [values.damage]

red_vial:
  name: Red Vial
  lasts: run
  values: {bonus_percent: 50}
  modifiers: {attack_percent: bonus_percent}
  triggers:
    - {when: card_played, if: card.type == attack, spends: one}
  locked: [values.bonus_percent]

# From mini-games

clear_headed:
  name: Clear-Headed
  lasts: round
  modifiers: {draw: stacks}

browned_out:
  name: Browned Out
  lasts: round
  debuff: true
  modifiers: {draw: -stacks}

scrambled:
  name: Scrambled
  debuff: true
  triggers:
    - {when: hand_drawn, spends: all, effects: [{do: discard, cards: random, amount: stacks}]}

shard_augment:
  name: Shard Augment
  lasts: run
  modifiers: {damage_percent: stacks}

# From cards

kindle:
  name: Kindle
  lasts: round
  modifiers: {attack_percent: stacks}
  triggers:
    - {when: card_played, if: card.type == attack, spends: all}

held_line:
  name: Held Line
  triggers:
    - when: turn_start
      spends: all
      effects: [{do: block, amount: stacks, if: last_turn.hp_lost == 0}]

stored_charge:
  name: Stored Charge
  triggers:
    - {when: turn_start, spends: all, effects: [{do: energy, amount: stacks}]}

corrosion:
  name: Corrosion
  lasts: turns
  debuff: true
  triggers:
    - {when: turn_end, effects: [{do: lose_hp, amount: stacks}]}

# From enemies

structural_fracture:
  name: Structural Fracture
  debuff: true
  values: {cap: 40, step: 5, floor: 10}
  modifiers: {block_cap: "max(floor, cap - step * stacks)"}
  locked: [values.step]

enraged:
  name: Enraged
  values: {bonus_percent: 50}
  modifiers: {attack_percent: bonus_percent}
  locked: [values.bonus_percent]

past_tense:
  name: Past Tense
  lasts: round
  values: {percent: 40}
  modifiers: {damage_taken_percent: -percent}

present_tense:
  name: Present Tense
  lasts: round
  values: {percent: 25}
  modifiers: {damage_taken_percent: percent}

future_tense:
  name: Future Tense
  lasts: round
  values: {percent: 50}
  modifiers: {attack_percent: percent}
