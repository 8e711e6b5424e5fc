question: Is Searing Transaction's damage worth the HP that it burns?
factions: aethari
runs: 1000
grid:
  cards.searing_transaction.values.damage: [10, 15, 20]
  cards.searing_transaction.values.burn: [1, 3, 5]
