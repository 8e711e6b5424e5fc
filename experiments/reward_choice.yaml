question: How many points of win rate does each further card in a reward give?
policies: regular
runs: 300
grid:
  rules.reward_cards: [1, 2, 3, 4, 5]
