# Worth is in tenths of a point of damage.
in_fight: {damage: 10, area_damage: 16, strength: 55, breach: 18, echo_lock: 20, damage_percent: 2, activate: 40,
  draw: 10, energy: 40, hp_cost: -5, sacrifice: -40}
between: {damage: 6, area_damage: 9, energy: 20, heal: 4, hp_cost: -4, gold: 2, strength: 30, damage_percent: 1,
  new_card: 40, scar: -100, upgrade: 170, remove: 100, relic: 300, consumable: 200}
nodes: {skirmish: 100, protection: 80, elite: 120, anomaly: 60, sanctuary: 70, shop: 20}
knobs: {lasting_turns: 3, energy_cost: 45, draft_bar: 10, gold_bar: 4, frailty: 200, rest_per_hurt: 2,
  danger_per_hurt: 2, shop_per_gold: 7}
