default_quest: first_act
max_block: 9999
plays_per_turn: 999
turns_per_fight: 500
max_enemies: 6
starting_gold: 99
shop_cards: 5
shop_relics: 3
shop_consumables: 3
shop_odds: {common: 59, uncommon: 37, rare: 4}
item_odds: {common: 50, uncommon: 33, rare: 17}
card_prices: {common: 50, uncommon: 75, rare: 150}
relic_prices: {common: 150, uncommon: 250, rare: 300}
consumable_prices: {common: 50, uncommon: 75, rare: 100}
loot:
  skirmish: {min_gold: 10, max_gold: 20, consumable_percent: 40, odds: {common: 60, uncommon: 37, rare: 3}}
  elite: {min_gold: 25, max_gold: 35, consumable_percent: 40, relics: 1, odds: {common: 50, uncommon: 40, rare: 10}}
  boss: {min_gold: 95, max_gold: 105, consumable_percent: 40, odds: {common: 0, uncommon: 0, rare: 100}}
