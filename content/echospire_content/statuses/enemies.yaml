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
