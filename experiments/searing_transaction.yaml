question: What damage and burn would make Searing Transaction worth drafting?
factions: aethari
policies: regular
runs: 1000
grid:
  cards.searing_transaction.values.damage: [15, 20, 25]
  cards.searing_transaction.values.burn: [1, 3]
