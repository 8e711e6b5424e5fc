# Worth is in hundredths of a point of damage.
draft:
  {damage: 100, area_damage: 160, later_damage: 100, strength: 550, breach: 180, echo_lock: 200, damage_percent: 20,
   activate: 400, draw: 100, later_draw: 100, energy: 400, later_energy: 400, hp_cost: -50, sacrifice: -400}
between:
  {later_damage: 60, later_energy: 200, heal: 40, hp_cost: -40, gold: 20, strength: 300, damage_percent: 10,
   new_card: 400, scar: -1000, upgrade: 1700, remove: 1000, relic: 3000, consumable: 200}
nodes: {skirmish: 1000, protection: 800, elite: 1200, anomaly: 600, sanctuary: 700, shop: 200}
knobs:
  {lasting_turns: 30, energy_cost: 450, exhaust_percent: 100, overload_percent: 100, draft_bar: 100, gold_bar: 40,
   relic_percent: 100, frailty: 200, rest_per_hurt: 20, danger_per_hurt: 20, shop_per_gold: 70}
