# Written by `echospire fit`: one set of weights for each class mechanic.
constructs:
  play:
    {damage: 20, later_damage: 111, later_block: 259, later_draw: 139, later_energy: 449, draw: 71, heal: 156,
     hp_cost: -126, max_hp: 315, gold: 34, strength: 181, breach: 76, drag: 98, stasis: 212, density: 99,
     echo_lock: 166, overload: -331, evasion: 785, damage_percent: 15, mutate: 464, discard: -54, foresight: 60,
     activate: 473, repair: 13, sacrifice: -159, new_card: 351, scar: -801, upgrade: 203, exhaust: 26, deploy: 235}
  draft:
    {damage: 40, area_damage: 120, block: 57, draw: 327, energy: 768, later_damage: 41, later_block: 160,
     later_draw: 294, later_energy: 589, heal: 208, hp_cost: -149, max_hp: 234, gold: 23, strength: 480, breach: 217,
     drag: 880, stasis: 1315, intercept: 26, density: 91, echo_lock: 201, overload: -203, evasion: 639,
     damage_percent: 13, mutate: 531, discard: -74, foresight: 40, activate: 1108, repair: 18, sacrifice: -630,
     new_card: 289, scar: -738, upgrade: 262, exhaust: 106, deploy: 63, consumable: 313, remove: 399}
  between:
    {later_damage: 30, later_block: 43, later_draw: 82, later_energy: 312, heal: 73, hp_cost: -97, max_hp: 363,
     gold: 12, strength: 266, damage_percent: 23, foresight: 49, new_card: 360, scar: -1776, upgrade: 2174,
     remove: 795, relic: 2361, consumable: 244, fight: -235}
  nodes:
    {skirmish: 611, protection: 492, elite: 1697, anomaly: 619, sanctuary: 833, shop: 248}
  knobs:
    {lasting_turns: 68, energy_cost: 632, exhaust_percent: 103, retain: 88, overload_percent: 98, synergy: 43,
     defence_share: 50, balance: 8, draft_bar: 144, draft_bar_per_card: 11, gold_bar: 29, relic_percent: 429,
     frailty: 405, rest_per_hurt: 27, danger_per_hurt: 60, shop_per_gold: 102, foresight_percent: 104, pace: 225,
     hp: 191, fight_frailty: 56, boss_hp_percent: 54, flawless: 60, kept_block: 79, vip_hp: 38, impatience: 2,
     pressure: 17, minion_percent: 33, menace: 45, kill: 441, victory: 1229, live_draw: 217, lock_boost: 43,
     cooldown: 63, ultimate: 4367, consumable: 2401, hardest_hit: 68}
density:
  play:
    {damage: 20, later_damage: 59, later_block: 313, later_draw: 115, later_energy: 328, draw: 76, heal: 140,
     hp_cost: -217, max_hp: 328, gold: 26, strength: 194, breach: 52, drag: 67, stasis: 151, density: 54,
     echo_lock: 324, overload: -294, evasion: 1013, damage_percent: 21, mutate: 400, discard: -65, foresight: 63,
     activate: 371, repair: 16, sacrifice: -528, new_card: 325, scar: -528, upgrade: 396, exhaust: 30, deploy: 156}
  draft:
    {damage: 71, area_damage: 88, block: 118, draw: 238, energy: 361, later_damage: 52, later_block: 460,
     later_draw: 269, later_energy: 486, heal: 202, hp_cost: -142, max_hp: 379, gold: 23, strength: 348, breach: 145,
     drag: 638, stasis: 1050, intercept: 45, density: 60, echo_lock: 184, overload: -551, evasion: 864,
     damage_percent: 8, mutate: 243, discard: -83, foresight: 55, activate: 428, repair: 11, sacrifice: -559,
     new_card: 205, scar: -514, upgrade: 432, exhaust: 72, deploy: 138, consumable: 325, remove: 268}
  between:
    {later_damage: 28, later_block: 47, later_draw: 90, later_energy: 199, heal: 67, hp_cost: -89, max_hp: 253,
     gold: 13, strength: 226, damage_percent: 16, foresight: 31, new_card: 540, scar: -1208, upgrade: 1979,
     remove: 867, relic: 2976, consumable: 311, fight: -272}
  nodes:
    {skirmish: 590, protection: 380, elite: 1978, anomaly: 574, sanctuary: 711, shop: 319}
  knobs:
    {lasting_turns: 40, energy_cost: 843, exhaust_percent: 148, retain: 115, overload_percent: 80, synergy: 89,
     defence_share: 98, balance: 9, draft_bar: 103, draft_bar_per_card: 9, gold_bar: 34, relic_percent: 356,
     frailty: 322, rest_per_hurt: 23, danger_per_hurt: 68, shop_per_gold: 78, foresight_percent: 113, pace: 268,
     hp: 238, fight_frailty: 90, boss_hp_percent: 85, flawless: 62, kept_block: 32, vip_hp: 44, impatience: 3,
     pressure: 10, minion_percent: 32, menace: 33, kill: 350, victory: 893, live_draw: 483, lock_boost: 54,
     cooldown: 52, ultimate: 7419, consumable: 3677, hardest_hit: 118}
echo_lock:
  play:
    {damage: 26, later_damage: 44, later_block: 90, later_draw: 370, later_energy: 388, draw: 48, heal: 106,
     hp_cost: -105, max_hp: 284, gold: 35, strength: 115, breach: 117, drag: 128, stasis: 191, density: 65,
     echo_lock: 170, overload: -477, evasion: 990, damage_percent: 11, mutate: 990, discard: -51, foresight: 86,
     activate: 648, repair: 10, sacrifice: -348, new_card: 340, scar: -546, upgrade: 248, exhaust: 57, deploy: 74}
  draft:
    {damage: 70, area_damage: 87, block: 46, draw: 922, energy: 496, later_damage: 260, later_block: 118,
     later_draw: 799, later_energy: 649, heal: 314, hp_cost: -187, max_hp: 202, gold: 24, strength: 417, breach: 118,
     drag: 418, stasis: 1568, intercept: 19, density: 310, echo_lock: 198, overload: -129, evasion: 1958,
     damage_percent: 12, mutate: 571, discard: -42, foresight: 44, activate: 726, repair: 13, sacrifice: -393,
     new_card: 346, scar: -568, upgrade: 401, exhaust: 159, deploy: 123, consumable: 308, remove: 295}
  between:
    {later_damage: 16, later_block: 29, later_draw: 92, later_energy: 249, heal: 77, hp_cost: -72, max_hp: 356,
     gold: 13, strength: 310, damage_percent: 31, foresight: 32, new_card: 623, scar: -1467, upgrade: 2333,
     remove: 974, relic: 2810, consumable: 256, fight: -252}
  nodes:
    {skirmish: 560, protection: 283, elite: 2504, anomaly: 594, sanctuary: 712, shop: 315}
  knobs:
    {lasting_turns: 30, energy_cost: 894, exhaust_percent: 88, retain: 88, overload_percent: 69, synergy: 38,
     defence_share: 60, balance: 10, draft_bar: 75, draft_bar_per_card: 7, gold_bar: 29, relic_percent: 310,
     frailty: 494, rest_per_hurt: 21, danger_per_hurt: 53, shop_per_gold: 115, foresight_percent: 124, pace: 118,
     hp: 120, fight_frailty: 68, boss_hp_percent: 71, flawless: 34, kept_block: 90, vip_hp: 70, impatience: 2,
     pressure: 11, minion_percent: 16, menace: 39, kill: 435, victory: 1327, live_draw: 553, lock_boost: 72,
     cooldown: 77, ultimate: 970, consumable: 3584, hardest_hit: 80}
mutation:
  play:
    {damage: 25, later_damage: 59, later_block: 96, later_draw: 268, later_energy: 493, draw: 96, heal: 235,
     hp_cost: -241, max_hp: 352, gold: 25, strength: 221, breach: 139, drag: 73, stasis: 129, density: 111,
     echo_lock: 321, overload: -280, evasion: 798, damage_percent: 22, mutate: 439, discard: -48, foresight: 71,
     activate: 369, repair: 18, sacrifice: -412, new_card: 294, scar: -576, upgrade: 201, exhaust: 24, deploy: 91}
  draft:
    {damage: 126, area_damage: 112, block: 109, draw: 3606, energy: 1477, later_damage: 49, later_block: 81,
     later_draw: 564, later_energy: 346, heal: 180, hp_cost: -298, max_hp: 336, gold: 20, strength: 284, breach: 177,
     drag: 630, stasis: 1305, intercept: 31, density: 85, echo_lock: 251, overload: -172, evasion: 692,
     damage_percent: 46, mutate: 412, discard: -67, foresight: 31, activate: 482, repair: 15, sacrifice: -508,
     new_card: 305, scar: -874, upgrade: 242, exhaust: 99, deploy: 64, consumable: 268, remove: 340}
  between:
    {later_damage: 28, later_block: 48, later_draw: 42, later_energy: 193, heal: 108, hp_cost: -119, max_hp: 387,
     gold: 13, strength: 178, damage_percent: 18, foresight: 44, new_card: 479, scar: -1091, upgrade: 2031,
     remove: 733, relic: 1643, consumable: 496, fight: -183}
  nodes:
    {skirmish: 726, protection: 673, elite: 2497, anomaly: 713, sanctuary: 983, shop: 173}
  knobs:
    {lasting_turns: 22, energy_cost: 273, exhaust_percent: 136, retain: 106, overload_percent: 113, synergy: 31,
     defence_share: 51, balance: 7, draft_bar: 81, draft_bar_per_card: 9, gold_bar: 40, relic_percent: 425,
     frailty: 308, rest_per_hurt: 21, danger_per_hurt: 58, shop_per_gold: 38, foresight_percent: 94, pace: 189,
     hp: 152, fight_frailty: 80, boss_hp_percent: 72, flawless: 52, kept_block: 117, vip_hp: 25, impatience: 3,
     pressure: 13, minion_percent: 14, menace: 26, kill: 436, victory: 1042, live_draw: 432, lock_boost: 51,
     cooldown: 65, ultimate: 3620, consumable: 3314, hardest_hit: 124}
overload:
  play:
    {damage: 20, later_damage: 121, later_block: 122, later_draw: 274, later_energy: 948, draw: 82, heal: 186,
     hp_cost: -167, max_hp: 307, gold: 31, strength: 201, breach: 114, drag: 108, stasis: 214, density: 111,
     echo_lock: 195, overload: -147, evasion: 869, damage_percent: 12, mutate: 525, discard: -44, foresight: 93,
     activate: 480, repair: 13, sacrifice: -327, new_card: 221, scar: -845, upgrade: 198, exhaust: 34, deploy: 162}
  draft:
    {damage: 46, area_damage: 106, block: 90, draw: 936, energy: 383, later_damage: 103, later_block: 149,
     later_draw: 340, later_energy: 144, heal: 181, hp_cost: -198, max_hp: 289, gold: 9, strength: 633, breach: 203,
     drag: 399, stasis: 1455, intercept: 40, density: 97, echo_lock: 214, overload: -180, evasion: 857,
     damage_percent: 17, mutate: 542, discard: -86, foresight: 37, activate: 495, repair: 12, sacrifice: -562,
     new_card: 310, scar: -1333, upgrade: 311, exhaust: 100, deploy: 95, consumable: 377, remove: 287}
  between:
    {later_damage: 40, later_block: 46, later_draw: 71, later_energy: 292, heal: 46, hp_cost: -130, max_hp: 264,
     gold: 19, strength: 277, damage_percent: 21, foresight: 50, new_card: 390, scar: -1846, upgrade: 1091,
     remove: 1451, relic: 1371, consumable: 337, fight: -193}
  nodes:
    {skirmish: 599, protection: 840, elite: 1767, anomaly: 529, sanctuary: 550, shop: 222}
  knobs:
    {lasting_turns: 27, energy_cost: 808, exhaust_percent: 93, retain: 136, overload_percent: 8, synergy: 54,
     defence_share: 36, balance: 8, draft_bar: 261, draft_bar_per_card: 14, gold_bar: 50, relic_percent: 212,
     frailty: 342, rest_per_hurt: 19, danger_per_hurt: 43, shop_per_gold: 182, foresight_percent: 99, pace: 91,
     hp: 111, fight_frailty: 48, boss_hp_percent: 45, flawless: 79, kept_block: 81, vip_hp: 69, impatience: 3,
     pressure: 10, minion_percent: 30, menace: 40, kill: 413, victory: 944, live_draw: 337, lock_boost: 58,
     cooldown: 65, ultimate: 1993, consumable: 2825, hardest_hit: 141}
