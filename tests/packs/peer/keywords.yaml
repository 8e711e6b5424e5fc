searing:
  name: Searing
  triggers: [{when: turn_end, in: hand, effects: [{do: damage, amount: 2, to: self}]}]
