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

forethought:
  name: Forethought
  triggers:
    - {when: hand_drawn, spends: all, effects: [{do: draw, amount: stacks}]}

braced:
  name: Braced
  triggers:
    - {when: turn_start, spends: all, effects: [{do: block, amount: stacks}]}

reloading:
  name: Reloading
  triggers:
    - {when: hand_drawn, spends: all, effects: [{do: create, card: phase_needle, amount: stacks}]}

barbs:
  name: Barbs
  lasts: round
  triggers:
    - {when: attacked, effects: [{do: damage, to: target, amount: stacks}]}
