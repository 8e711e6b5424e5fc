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

# From events

battle_hymn:
  name: Battle Hymn
  triggers:
    - {when: combat_start, spends: all, effects: [{do: status, status: strength, amount: stacks}]}

pocket_aegis:
  name: Pocket Aegis
  lasts: realm
  triggers:
    - {when: combat_start, effects: [{do: block, amount: stacks}]}

# From events and missed objectives

expected:
  name: Expected
  debuff: true
  triggers:
    - {when: combat_start, spends: all, effects: [{do: status, status: strength, to: all_enemies, amount: stacks}]}

entrenched_foe:
  name: Entrenched Foe
  debuff: true
  triggers:
    - {when: combat_start, spends: all, effects: [{do: max_hp, to: all_enemies, amount: stacks}]}

open_flank:
  name: Open Flank
  debuff: true
  modifiers: {damage_taken_percent: stacks}

jammed:
  name: Jammed
  debuff: true
  triggers:
    - {when: combat_start, spends: all, effects: [{do: create, card: line_noise, into: draw, amount: stacks}]}
