buckler:
  name: Buckler
  rarity: common
  values: {block: 2}
  triggers: [{when: turn_start, effects: [{do: block, amount: block}]}]
