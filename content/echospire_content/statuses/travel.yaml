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
