easy:
  name: Easy
  hp_percent: 88
  damage_percent: 85
  gold_percent: 115
  rare_percent: 130
  transit_percent: 70

standard:
  name: Standard
  environments: 1

hard:
  name: Hard
  hp_percent: 112
  damage_percent: 115
  gold_percent: 90
  rare_percent: 80
  transit_percent: 150
  environments: 2
