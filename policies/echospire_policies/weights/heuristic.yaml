# The starting point for `echospire fit`, and what a class with no fitted weights plays by.
# Worth is in hundredths of a point of damage.
play:
  {damage: 80, later_damage: 95, later_block: 110, later_draw: 220, later_energy: 420, draw: 60, heal: 140,
   hp_cost: -150, max_hp: 400, gold: 25, strength: 190, breach: 110, drag: 110, stasis: 200, density: 90,
   echo_lock: 210, overload: -380, evasion: 700, damage_percent: 18, mutate: 500, discard: -60, foresight: 70,
   activate: 500, repair: 15, sacrifice: -380, new_card: 300, scar: -600, upgrade: 200, exhaust: 30, deploy: 120}
draft:
  {damage: 100, area_damage: 160, block: 115, draw: 300, energy: 550, later_damage: 100, later_block: 110,
   later_draw: 280, later_energy: 480, heal: 200, hp_cost: -170, max_hp: 300, gold: 20, strength: 550, breach: 170,
   drag: 190, stasis: 1300, intercept: 30, density: 110, echo_lock: 240, overload: -300, evasion: 800,
   damage_percent: 16, mutate: 520, discard: -70, foresight: 50, activate: 480, repair: 15, sacrifice: -650,
   new_card: 300, scar: -600, upgrade: 250, exhaust: 80, deploy: 100, consumable: 300, remove: 400}
between:
  {later_damage: 25, later_block: 45, later_draw: 80, later_energy: 200, heal: 65, hp_cost: -85, max_hp: 220,
   gold: 17, strength: 250, damage_percent: 25, foresight: 40, new_card: 400, scar: -1400, upgrade: 1500,
   remove: 1300, relic: 2800, consumable: 300, fight: -300}
nodes: {skirmish: 1000, protection: 900, elite: 1700, anomaly: 800, sanctuary: 900, shop: 200}
knobs:
  {lasting_turns: 30, energy_cost: 560, exhaust_percent: 85, retain: 100, overload_percent: 85, synergy: 35,
   defence_share: 42, balance: 8, draft_bar: 120, draft_bar_per_card: 12, gold_bar: 35, relic_percent: 180,
   frailty: 250, rest_per_hurt: 25, danger_per_hurt: 25, shop_per_gold: 60, foresight_percent: 80, pace: 150,
   hp: 150, fight_frailty: 60, boss_hp_percent: 85, flawless: 60, kept_block: 90, vip_hp: 45, impatience: 3,
   pressure: 15, minion_percent: 45, menace: 50, kill: 400, victory: 1200, live_draw: 220, lock_boost: 60,
   cooldown: 90, ultimate: 2500, consumable: 1300, hardest_hit: 120}
