easy:
  name: Easy
  hp_percent: 89
  damage_percent: 87
  gold_percent: 115
  rare_percent: 130
  transit_percent: 70

standard:
  name: Standard
  environments: 1

hard:
  name: Hard
  hp_percent: 125
  damage_percent: 141
  gold_percent: 70
  rare_percent: 80
  transit_percent: 150
  environments: 2
