# Written by `echospire fit`: one set of weights for each class mechanic.
constructs:
  play:
    {damage: 27, later_damage: 80, later_block: 150, later_draw: 177, later_energy: 306, draw: 53, heal: 132,
     hp_cost: -126, max_hp: 573, gold: 29, strength: 205, breach: 69, drag: 64, stasis: 111, density: 107,
     echo_lock: 280, overload: -359, evasion: 558, damage_percent: 17, mutate: 617, discard: -60, foresight: 96,
     activate: 554, repair: 13, sacrifice: -146, new_card: 391, scar: -491, upgrade: 204, exhaust: 19, deploy: 205}
  draft:
    {damage: 57, area_damage: 356, block: 33, draw: 198, energy: 499, later_damage: 42, later_block: 271,
     later_draw: 179, later_energy: 456, heal: 111, hp_cost: -154, max_hp: 254, gold: 11, strength: 843, breach: 201,
     drag: 867, stasis: 855, intercept: 44, density: 115, echo_lock: 227, overload: -417, evasion: 846,
     damage_percent: 30, mutate: 404, discard: -81, foresight: 34, activate: 279, repair: 9, sacrifice: -1368,
     new_card: 433, scar: -759, upgrade: 457, exhaust: 86, deploy: 81, consumable: 330, remove: 446}
  between:
    {later_damage: 31, later_block: 32, later_draw: 123, later_energy: 221, heal: 94, hp_cost: -115, max_hp: 312,
     gold: 12, strength: 273, damage_percent: 24, foresight: 29, new_card: 458, scar: -1148, upgrade: 2242,
     remove: 777, relic: 2736, consumable: 799, fight: -209}
  nodes:
    {skirmish: 297, protection: 691, elite: 1630, anomaly: 555, sanctuary: 1113, shop: 208}
  knobs:
    {lasting_turns: 33, energy_cost: 397, exhaust_percent: 124, retain: 111, overload_percent: 72, synergy: 37,
     defence_share: 65, balance: 9, draft_bar: 102, draft_bar_per_card: 15, gold_bar: 29, relic_percent: 272,
     frailty: 328, rest_per_hurt: 27, danger_per_hurt: 41, shop_per_gold: 94, foresight_percent: 115, pace: 212,
     hp: 180, fight_frailty: 63, boss_hp_percent: 48, flawless: 55, kept_block: 94, vip_hp: 37, impatience: 3,
     pressure: 11, minion_percent: 32, menace: 33, kill: 320, victory: 971, live_draw: 286, lock_boost: 80,
     cooldown: 63, ultimate: 5120, consumable: 1938}
density:
  play:
    {damage: 27, later_damage: 97, later_block: 228, later_draw: 257, later_energy: 610, draw: 49, heal: 128,
     hp_cost: -263, max_hp: 479, gold: 27, strength: 196, breach: 82, drag: 75, stasis: 162, density: 66,
     echo_lock: 142, overload: -274, evasion: 798, damage_percent: 22, mutate: 531, discard: -84, foresight: 60,
     activate: 798, repair: 13, sacrifice: -422, new_card: 400, scar: -1203, upgrade: 208, exhaust: 20, deploy: 100}
  draft:
    {damage: 77, area_damage: 118, block: 132, draw: 332, energy: 504, later_damage: 225, later_block: 274,
     later_draw: 162, later_energy: 346, heal: 136, hp_cost: -173, max_hp: 260, gold: 25, strength: 226, breach: 95,
     drag: 601, stasis: 1078, intercept: 21, density: 63, echo_lock: 317, overload: -267, evasion: 797,
     damage_percent: 12, mutate: 617, discard: -84, foresight: 72, activate: 351, repair: 8, sacrifice: -446,
     new_card: 365, scar: -968, upgrade: 273, exhaust: 97, deploy: 97, consumable: 278, remove: 378}
  between:
    {later_damage: 32, later_block: 55, later_draw: 98, later_energy: 228, heal: 84, hp_cost: -68, max_hp: 213,
     gold: 13, strength: 314, damage_percent: 22, foresight: 45, new_card: 527, scar: -1184, upgrade: 2429,
     remove: 967, relic: 2731, consumable: 366, fight: -199}
  nodes:
    {skirmish: 673, protection: 557, elite: 1936, anomaly: 622, sanctuary: 1008, shop: 263}
  knobs:
    {lasting_turns: 80, energy_cost: 701, exhaust_percent: 153, retain: 105, overload_percent: 89, synergy: 59,
     defence_share: 140, balance: 11, draft_bar: 166, draft_bar_per_card: 12, gold_bar: 28, relic_percent: 218,
     frailty: 428, rest_per_hurt: 24, danger_per_hurt: 61, shop_per_gold: 66, foresight_percent: 73, pace: 258,
     hp: 368, fight_frailty: 75, boss_hp_percent: 98, flawless: 80, kept_block: 32, vip_hp: 50, impatience: 4,
     pressure: 10, minion_percent: 39, menace: 43, kill: 438, victory: 1003, live_draw: 258, lock_boost: 70,
     cooldown: 84, ultimate: 3933, consumable: 1623}
echo_lock:
  play:
    {damage: 28, later_damage: 78, later_block: 146, later_draw: 390, later_energy: 267, draw: 55, heal: 172,
     hp_cost: -215, max_hp: 363, gold: 22, strength: 250, breach: 114, drag: 70, stasis: 202, density: 82,
     echo_lock: 179, overload: -403, evasion: 965, damage_percent: 25, mutate: 524, discard: -81, foresight: 66,
     activate: 468, repair: 21, sacrifice: -282, new_card: 266, scar: -505, upgrade: 215, exhaust: 40, deploy: 121}
  draft:
    {damage: 75, area_damage: 98, block: 34, draw: 432, energy: 351, later_damage: 84, later_block: 290,
     later_draw: 688, later_energy: 550, heal: 213, hp_cost: -277, max_hp: 446, gold: 18, strength: 450, breach: 198,
     drag: 239, stasis: 1773, intercept: 28, density: 89, echo_lock: 525, overload: -212, evasion: 1018,
     damage_percent: 20, mutate: 511, discard: -49, foresight: 43, activate: 481, repair: 14, sacrifice: -469,
     new_card: 207, scar: -497, upgrade: 213, exhaust: 64, deploy: 84, consumable: 260, remove: 529}
  between:
    {later_damage: 22, later_block: 42, later_draw: 96, later_energy: 239, heal: 136, hp_cost: -53, max_hp: 198,
     gold: 17, strength: 244, damage_percent: 26, foresight: 47, new_card: 591, scar: -2985, upgrade: 2471,
     remove: 805, relic: 2209, consumable: 263, fight: -262}
  nodes:
    {skirmish: 809, protection: 503, elite: 2462, anomaly: 765, sanctuary: 702, shop: 195}
  knobs:
    {lasting_turns: 17, energy_cost: 578, exhaust_percent: 176, retain: 98, overload_percent: 116, synergy: 45,
     defence_share: 51, balance: 14, draft_bar: 73, draft_bar_per_card: 8, gold_bar: 35, relic_percent: 289,
     frailty: 292, rest_per_hurt: 30, danger_per_hurt: 36, shop_per_gold: 90, foresight_percent: 112, pace: 176,
     hp: 210, fight_frailty: 55, boss_hp_percent: 64, flawless: 70, kept_block: 69, vip_hp: 71, impatience: 4,
     pressure: 14, minion_percent: 16, menace: 26, kill: 692, victory: 1098, live_draw: 340, lock_boost: 66,
     cooldown: 74, ultimate: 1518, consumable: 2056}
mutation:
  play:
    {damage: 27, later_damage: 78, later_block: 143, later_draw: 172, later_energy: 531, draw: 89, heal: 139,
     hp_cost: -164, max_hp: 367, gold: 27, strength: 249, breach: 97, drag: 111, stasis: 298, density: 69,
     echo_lock: 332, overload: -412, evasion: 694, damage_percent: 15, mutate: 571, discard: -51, foresight: 72,
     activate: 577, repair: 16, sacrifice: -302, new_card: 266, scar: -531, upgrade: 238, exhaust: 23, deploy: 96}
  draft:
    {damage: 43, area_damage: 74, block: 115, draw: 682, energy: 808, later_damage: 288, later_block: 131,
     later_draw: 257, later_energy: 513, heal: 258, hp_cost: -155, max_hp: 241, gold: 19, strength: 326, breach: 196,
     drag: 309, stasis: 995, intercept: 26, density: 87, echo_lock: 140, overload: -232, evasion: 1095,
     damage_percent: 19, mutate: 501, discard: -68, foresight: 57, activate: 633, repair: 20, sacrifice: -603,
     new_card: 362, scar: -694, upgrade: 357, exhaust: 95, deploy: 152, consumable: 267, remove: 319}
  between:
    {later_damage: 20, later_block: 42, later_draw: 109, later_energy: 239, heal: 82, hp_cost: -75, max_hp: 262,
     gold: 12, strength: 287, damage_percent: 22, foresight: 43, new_card: 632, scar: -2086, upgrade: 1795,
     remove: 667, relic: 3213, consumable: 365, fight: -399}
  nodes:
    {skirmish: 856, protection: 788, elite: 2302, anomaly: 915, sanctuary: 976, shop: 151}
  knobs:
    {lasting_turns: 9, energy_cost: 307, exhaust_percent: 101, retain: 147, overload_percent: 120, synergy: 31,
     defence_share: 78, balance: 11, draft_bar: 96, draft_bar_per_card: 6, gold_bar: 32, relic_percent: 204,
     frailty: 556, rest_per_hurt: 37, danger_per_hurt: 43, shop_per_gold: 44, foresight_percent: 103, pace: 243,
     hp: 190, fight_frailty: 48, boss_hp_percent: 100, flawless: 72, kept_block: 62, vip_hp: 42, impatience: 3,
     pressure: 18, minion_percent: 10, menace: 16, kill: 378, victory: 1340, live_draw: 282, lock_boost: 54,
     cooldown: 73, ultimate: 3474, consumable: 2861}
overload:
  play:
    {damage: 38, later_damage: 126, later_block: 100, later_draw: 216, later_energy: 1177, draw: 60, heal: 179,
     hp_cost: -133, max_hp: 400, gold: 24, strength: 176, breach: 107, drag: 87, stasis: 201, density: 110,
     echo_lock: 200, overload: -235, evasion: 1239, damage_percent: 22, mutate: 460, discard: -37, foresight: 62,
     activate: 500, repair: 21, sacrifice: -304, new_card: 266, scar: -696, upgrade: 202, exhaust: 40, deploy: 118}
  draft:
    {damage: 73, area_damage: 144, block: 70, draw: 636, energy: 353, later_damage: 70, later_block: 127,
     later_draw: 308, later_energy: 269, heal: 160, hp_cost: -223, max_hp: 258, gold: 20, strength: 631, breach: 195,
     drag: 345, stasis: 1007, intercept: 27, density: 85, echo_lock: 262, overload: -182, evasion: 928,
     damage_percent: 19, mutate: 508, discard: -112, foresight: 51, activate: 508, repair: 24, sacrifice: -584,
     new_card: 268, scar: -550, upgrade: 259, exhaust: 91, deploy: 102, consumable: 457, remove: 369}
  between:
    {later_damage: 35, later_block: 42, later_draw: 88, later_energy: 165, heal: 85, hp_cost: -97, max_hp: 255,
     gold: 15, strength: 307, damage_percent: 23, foresight: 34, new_card: 354, scar: -1663, upgrade: 1906,
     remove: 997, relic: 2797, consumable: 376, fight: -293}
  nodes:
    {skirmish: 510, protection: 803, elite: 1396, anomaly: 613, sanctuary: 649, shop: 303}
  knobs:
    {lasting_turns: 21, energy_cost: 699, exhaust_percent: 85, retain: 103, overload_percent: 15, synergy: 61,
     defence_share: 53, balance: 8, draft_bar: 125, draft_bar_per_card: 21, gold_bar: 41, relic_percent: 253,
     frailty: 303, rest_per_hurt: 21, danger_per_hurt: 40, shop_per_gold: 141, foresight_percent: 110, pace: 98,
     hp: 169, fight_frailty: 61, boss_hp_percent: 61, flawless: 52, kept_block: 77, vip_hp: 63, impatience: 3,
     pressure: 16, minion_percent: 36, menace: 43, kill: 343, victory: 805, live_draw: 296, lock_boost: 41,
     cooldown: 71, ultimate: 2753, consumable: 1879}
