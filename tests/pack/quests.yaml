rift_run:
  name: Rift Run
  flavor: Unsanctioned work for a contractor with no house. Clear three realms and get paid.
  realms:
    - {map: rift, hp_percent: 100, damage_percent: 100}
    - {map: rift, hp_percent: 145, damage_percent: 125}
    - {map: rift, hp_percent: 190, damage_percent: 150}
