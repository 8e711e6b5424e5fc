# Worth is in tenths of a point of damage.
in_fight: {damage: 6, area_damage: 9, block: 12, heal: 20, hp_cost: -25, drag: 20, stasis: 120, evasion: 80,
  density: 8, draw: 10, energy: 40, sacrifice: -40}
between: {block: 8, heal: 14, hp_cost: -20, max_hp: 40, gold: 1, new_card: 30, scar: -100, upgrade: 120, remove: 80,
  relic: 300, consumable: 200, fight: -100}
nodes: {skirmish: 60, protection: 50, elite: 20, anomaly: 80, sanctuary: 120, shop: 30}
knobs: {lasting_turns: 3, energy_cost: 35, draft_bar: 10, gold_bar: 4, frailty: 250, rest_per_hurt: 3,
  danger_per_hurt: 3, shop_per_gold: 7}
