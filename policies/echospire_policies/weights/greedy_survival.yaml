# Worth is in hundredths of a point of damage.
draft:
  {damage: 60, area_damage: 90, later_damage: 60, block: 120, later_block: 120, heal: 200, hp_cost: -250, drag: 200,
   stasis: 1200, evasion: 800, density: 80, draw: 100, later_draw: 100, energy: 400, later_energy: 400,
   sacrifice: -400}
between:
  {later_block: 80, heal: 140, hp_cost: -200, max_hp: 400, gold: 10, new_card: 300, scar: -1000, upgrade: 1200,
   remove: 800, relic: 3000, consumable: 200, fight: -1000}
nodes: {skirmish: 600, protection: 500, elite: 200, anomaly: 800, sanctuary: 1200, shop: 300}
knobs:
  {lasting_turns: 30, energy_cost: 350, exhaust_percent: 100, overload_percent: 100, draft_bar: 100, gold_bar: 40,
   relic_percent: 100, frailty: 250, rest_per_hurt: 30, danger_per_hurt: 30, shop_per_gold: 70}
