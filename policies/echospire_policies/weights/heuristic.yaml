# Worth is in tenths of a point of damage.
in_fight: {damage: 10, area_damage: 16, block: 13, draw: 28, energy: 50, heal: 18, hp_cost: -16, max_hp: 40, gold: 3,
  strength: 55, breach: 18, drag: 18, stasis: 120, intercept: 5, density: 12, echo_lock: 24, overload: -35, evasion: 80,
  damage_percent: 2, mutate: 55, discard: -8, foresight: 5, activate: 50, repair: 2, sacrifice: -90, new_card: 30,
  scar: -60, upgrade: 25}
between: {damage: 4, area_damage: 6, block: 6, draw: 10, energy: 25, heal: 7, hp_cost: -9, max_hp: 25, gold: 2,
  strength: 25, damage_percent: 1, foresight: 5, new_card: 50, scar: -150, upgrade: 170, remove: 150, relic: 300,
  consumable: 300, fight: -60}
nodes: {skirmish: 100, protection: 80, elite: 150, anomaly: 95, sanctuary: 90, shop: 20}
knobs: {lasting_turns: 3, energy_cost: 55, draft_bar: 10, draft_bar_per_card: 2, gold_bar: 4, frailty: 250,
  rest_per_hurt: 3, danger_per_hurt: 3, shop_per_gold: 7, kill: 70, spare_block: 1, burnout: 80}
