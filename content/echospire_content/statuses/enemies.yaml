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

stolen_purse:
  name: Stolen Purse
  triggers:
    - {when: died, effects: [{do: gold, amount: stacks}]}

vitriol:
  name: Vitriol
  debuff: true
  triggers:
    - {when: turn_end, spends: one, effects: [{do: lose_hp, amount: stacks}]}

spiked_gate:
  name: Spiked Gate
  triggers:
    - {when: attacked, effects: [{do: damage, to: hero, amount: stacks, attack: false}]}

high_water:
  name: High Water
  flavor: Each stack adds to the Breaker.

low_water:
  name: Low Water
  lasts: round
  values: {percent: 25}
  modifiers: {damage_taken_percent: percent}

proof_length:
  name: Proof Length
  flavor: Play exactly this many cards this turn.

outbid:
  name: Outbid
  lasts: round
  modifiers: {damage_taken_percent: stacks}

corroborated:
  name: Corroborated
  lasts: round
  values: {percent: 20}
  modifiers: {damage_taken_percent: -percent * stacks}
