# Written by `echospire fit`: one set of weights for each class mechanic.
constructs:
  play:
    {damage: 38, later_damage: 108, later_block: 210, later_draw: 236, later_energy: 395, draw: 54, heal: 146,
     hp_cost: -165, max_hp: 410, gold: 24, strength: 191, breach: 74, drag: 105, stasis: 186, density: 93,
     echo_lock: 224, overload: -394, evasion: 788, damage_percent: 19, mutate: 458, discard: -55, foresight: 68,
     activate: 671, repair: 20, sacrifice: -147, new_card: 329, scar: -619, upgrade: 200, exhaust: 28, deploy: 146}
  draft:
    {damage: 59, area_damage: 222, block: 37, draw: 301, energy: 450, later_damage: 49, later_block: 257,
     later_draw: 210, later_energy: 380, heal: 177, hp_cost: -167, max_hp: 363, gold: 17, strength: 521, breach: 144,
     drag: 261, stasis: 1022, intercept: 24, density: 82, echo_lock: 188, overload: -311, evasion: 750,
     damage_percent: 16, mutate: 472, discard: -82, foresight: 40, activate: 316, repair: 11, sacrifice: -1379,
     new_card: 279, scar: -633, upgrade: 235, exhaust: 92, deploy: 88, consumable: 364, remove: 414}
  between:
    {later_damage: 24, later_block: 46, later_draw: 82, later_energy: 181, heal: 72, hp_cost: -93, max_hp: 264,
     gold: 17, strength: 242, damage_percent: 24, foresight: 39, new_card: 396, scar: -1354, upgrade: 2179,
     remove: 987, relic: 3219, consumable: 298, fight: -263}
  nodes:
    {skirmish: 654, protection: 766, elite: 1452, anomaly: 792, sanctuary: 688, shop: 244}
  knobs:
    {lasting_turns: 29, energy_cost: 1006, exhaust_percent: 91, retain: 91, overload_percent: 88, synergy: 37,
     defence_share: 44, balance: 8, draft_bar: 104, draft_bar_per_card: 17, gold_bar: 31, relic_percent: 192,
     frailty: 370, rest_per_hurt: 21, danger_per_hurt: 36, shop_per_gold: 114, foresight_percent: 86, pace: 206,
     hp: 194, fight_frailty: 44, boss_hp_percent: 81, flawless: 53, kept_block: 90, vip_hp: 41, impatience: 3,
     pressure: 15, minion_percent: 34, menace: 43, kill: 441, victory: 941, live_draw: 214, lock_boost: 60,
     cooldown: 86, ultimate: 4733, consumable: 1437, hardest_hit: 90}
density:
  play:
    {damage: 22, later_damage: 117, later_block: 427, later_draw: 206, later_energy: 424, draw: 70, heal: 157,
     hp_cost: -157, max_hp: 328, gold: 22, strength: 236, breach: 88, drag: 64, stasis: 133, density: 57,
     echo_lock: 243, overload: -470, evasion: 815, damage_percent: 16, mutate: 308, discard: -63, foresight: 81,
     activate: 353, repair: 13, sacrifice: -381, new_card: 327, scar: -579, upgrade: 262, exhaust: 35, deploy: 107}
  draft:
    {damage: 65, area_damage: 81, block: 133, draw: 273, energy: 396, later_damage: 110, later_block: 353,
     later_draw: 138, later_energy: 635, heal: 239, hp_cost: -168, max_hp: 306, gold: 18, strength: 218, breach: 142,
     drag: 549, stasis: 1017, intercept: 24, density: 56, echo_lock: 163, overload: -324, evasion: 1187,
     damage_percent: 6, mutate: 543, discard: -77, foresight: 42, activate: 385, repair: 11, sacrifice: -683,
     new_card: 236, scar: -578, upgrade: 526, exhaust: 58, deploy: 131, consumable: 268, remove: 485}
  between:
    {later_damage: 42, later_block: 42, later_draw: 74, later_energy: 312, heal: 65, hp_cost: -96, max_hp: 177,
     gold: 12, strength: 243, damage_percent: 21, foresight: 38, new_card: 646, scar: -1481, upgrade: 2297,
     remove: 1051, relic: 2478, consumable: 340, fight: -185}
  nodes:
    {skirmish: 582, protection: 449, elite: 1844, anomaly: 550, sanctuary: 758, shop: 342}
  knobs:
    {lasting_turns: 50, energy_cost: 819, exhaust_percent: 145, retain: 155, overload_percent: 100, synergy: 90,
     defence_share: 94, balance: 8, draft_bar: 89, draft_bar_per_card: 13, gold_bar: 32, relic_percent: 254,
     frailty: 395, rest_per_hurt: 16, danger_per_hurt: 58, shop_per_gold: 78, foresight_percent: 135, pace: 289,
     hp: 265, fight_frailty: 73, boss_hp_percent: 113, flawless: 72, kept_block: 37, vip_hp: 41, impatience: 5,
     pressure: 8, minion_percent: 28, menace: 53, kill: 522, victory: 1090, live_draw: 322, lock_boost: 39,
     cooldown: 59, ultimate: 8297, consumable: 3508, hardest_hit: 117}
echo_lock:
  play:
    {damage: 25, later_damage: 77, later_block: 125, later_draw: 299, later_energy: 347, draw: 57, heal: 144,
     hp_cost: -118, max_hp: 351, gold: 31, strength: 113, breach: 99, drag: 132, stasis: 143, density: 63,
     echo_lock: 259, overload: -447, evasion: 1363, damage_percent: 22, mutate: 935, discard: -79, foresight: 96,
     activate: 628, repair: 19, sacrifice: -329, new_card: 600, scar: -1000, upgrade: 341, exhaust: 53, deploy: 105}
  draft:
    {damage: 66, area_damage: 63, block: 39, draw: 720, energy: 532, later_damage: 69, later_block: 212,
     later_draw: 390, later_energy: 1330, heal: 260, hp_cost: -136, max_hp: 153, gold: 19, strength: 415, breach: 174,
     drag: 194, stasis: 1265, intercept: 22, density: 195, echo_lock: 336, overload: -259, evasion: 1553,
     damage_percent: 20, mutate: 422, discard: -55, foresight: 40, activate: 885, repair: 10, sacrifice: -912,
     new_card: 283, scar: -513, upgrade: 381, exhaust: 116, deploy: 76, consumable: 336, remove: 467}
  between:
    {later_damage: 16, later_block: 22, later_draw: 110, later_energy: 199, heal: 76, hp_cost: -88, max_hp: 411,
     gold: 16, strength: 278, damage_percent: 40, foresight: 19, new_card: 501, scar: -2272, upgrade: 2088,
     remove: 1027, relic: 2678, consumable: 267, fight: -284}
  nodes:
    {skirmish: 640, protection: 499, elite: 2705, anomaly: 906, sanctuary: 810, shop: 236}
  knobs:
    {lasting_turns: 16, energy_cost: 584, exhaust_percent: 106, retain: 67, overload_percent: 113, synergy: 21,
     defence_share: 48, balance: 6, draft_bar: 104, draft_bar_per_card: 12, gold_bar: 27, relic_percent: 492,
     frailty: 286, rest_per_hurt: 18, danger_per_hurt: 55, shop_per_gold: 158, foresight_percent: 142, pace: 135,
     hp: 135, fight_frailty: 62, boss_hp_percent: 61, flawless: 20, kept_block: 97, vip_hp: 62, impatience: 4,
     pressure: 13, minion_percent: 14, menace: 37, kill: 411, victory: 1249, live_draw: 473, lock_boost: 65,
     cooldown: 110, ultimate: 1065, consumable: 3373, hardest_hit: 148}
mutation:
  play:
    {damage: 29, later_damage: 68, later_block: 154, later_draw: 273, later_energy: 445, draw: 102, heal: 162,
     hp_cost: -221, max_hp: 335, gold: 25, strength: 192, breach: 97, drag: 136, stasis: 120, density: 72,
     echo_lock: 284, overload: -327, evasion: 524, damage_percent: 19, mutate: 694, discard: -52, foresight: 76,
     activate: 473, repair: 19, sacrifice: -437, new_card: 300, scar: -857, upgrade: 225, exhaust: 34, deploy: 90}
  draft:
    {damage: 34, area_damage: 76, block: 109, draw: 1406, energy: 1736, later_damage: 237, later_block: 187,
     later_draw: 351, later_energy: 341, heal: 171, hp_cost: -135, max_hp: 396, gold: 15, strength: 311, breach: 202,
     drag: 669, stasis: 1409, intercept: 33, density: 100, echo_lock: 306, overload: -226, evasion: 832,
     damage_percent: 22, mutate: 570, discard: -80, foresight: 54, activate: 689, repair: 12, sacrifice: -396,
     new_card: 266, scar: -417, upgrade: 256, exhaust: 114, deploy: 74, consumable: 382, remove: 365}
  between:
    {later_damage: 26, later_block: 51, later_draw: 66, later_energy: 246, heal: 104, hp_cost: -89, max_hp: 304,
     gold: 12, strength: 323, damage_percent: 26, foresight: 40, new_card: 533, scar: -1485, upgrade: 1920,
     remove: 778, relic: 2313, consumable: 386, fight: -253}
  nodes:
    {skirmish: 706, protection: 772, elite: 2338, anomaly: 753, sanctuary: 1083, shop: 193}
  knobs:
    {lasting_turns: 10, energy_cost: 347, exhaust_percent: 108, retain: 123, overload_percent: 81, synergy: 27,
     defence_share: 62, balance: 10, draft_bar: 104, draft_bar_per_card: 9, gold_bar: 32, relic_percent: 226,
     frailty: 325, rest_per_hurt: 22, danger_per_hurt: 50, shop_per_gold: 54, foresight_percent: 91, pace: 151,
     hp: 169, fight_frailty: 82, boss_hp_percent: 45, flawless: 45, kept_block: 98, vip_hp: 42, impatience: 3,
     pressure: 16, minion_percent: 13, menace: 23, kill: 313, victory: 1071, live_draw: 425, lock_boost: 57,
     cooldown: 95, ultimate: 2408, consumable: 3041, hardest_hit: 128}
overload:
  play:
    {damage: 26, later_damage: 92, later_block: 116, later_draw: 246, later_energy: 936, draw: 139, heal: 124,
     hp_cost: -145, max_hp: 389, gold: 26, strength: 171, breach: 135, drag: 97, stasis: 288, density: 64,
     echo_lock: 184, overload: -177, evasion: 965, damage_percent: 13, mutate: 353, discard: -38, foresight: 93,
     activate: 566, repair: 12, sacrifice: -306, new_card: 262, scar: -644, upgrade: 184, exhaust: 31, deploy: 122}
  draft:
    {damage: 54, area_damage: 120, block: 85, draw: 881, energy: 361, later_damage: 61, later_block: 182,
     later_draw: 374, later_energy: 254, heal: 192, hp_cost: -146, max_hp: 171, gold: 11, strength: 799, breach: 173,
     drag: 318, stasis: 854, intercept: 34, density: 171, echo_lock: 173, overload: -228, evasion: 865,
     damage_percent: 19, mutate: 521, discard: -117, foresight: 46, activate: 370, repair: 13, sacrifice: -555,
     new_card: 399, scar: -576, upgrade: 201, exhaust: 49, deploy: 106, consumable: 268, remove: 334}
  between:
    {later_damage: 25, later_block: 58, later_draw: 65, later_energy: 282, heal: 61, hp_cost: -102, max_hp: 272,
     gold: 24, strength: 348, damage_percent: 19, foresight: 73, new_card: 270, scar: -1850, upgrade: 1990,
     remove: 1159, relic: 1908, consumable: 509, fight: -257}
  nodes:
    {skirmish: 622, protection: 857, elite: 2167, anomaly: 529, sanctuary: 725, shop: 387}
  knobs:
    {lasting_turns: 22, energy_cost: 841, exhaust_percent: 99, retain: 84, overload_percent: 9, synergy: 48,
     defence_share: 45, balance: 8, draft_bar: 301, draft_bar_per_card: 25, gold_bar: 46, relic_percent: 230,
     frailty: 377, rest_per_hurt: 23, danger_per_hurt: 52, shop_per_gold: 228, foresight_percent: 104, pace: 87,
     hp: 146, fight_frailty: 43, boss_hp_percent: 61, flawless: 71, kept_block: 85, vip_hp: 41, impatience: 3,
     pressure: 14, minion_percent: 37, menace: 31, kill: 312, victory: 807, live_draw: 219, lock_boost: 50,
     cooldown: 64, ultimate: 2279, consumable: 1560, hardest_hit: 127}
