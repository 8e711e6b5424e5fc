question: Which source of healing keeps runs alive, the Sanctuary or the rest after a boss?
policies: regular
runs: 300
variants:
  base:
  no_repair:
    set: {services.repair.values.percent: 0}
  double_repair:
    set: {services.repair.values.percent: 20}
  no_boss_heal:
    set: {rules.loot.boss.heal_percent: 0}
  full_boss_heal:
    set: {rules.loot.boss.heal_percent: 100}
