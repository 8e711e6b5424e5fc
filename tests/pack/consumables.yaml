fire_flask:
  name: Fire Flask
  rarity: common
  effects: [{do: damage, amount: 12}]

spare_cell:
  name: Spare Cell
  rarity: uncommon
  effects: [{do: energy, amount: 2}]
