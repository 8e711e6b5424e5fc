# Written by `echospire fit`: one set of weights for each class mechanic.
constructs:
  play: {damage: 19, later_damage: 88, later_block: 176, later_draw: 117, later_energy: 443, draw: 52,
    heal: 132, hp_cost: -181, max_hp: 445, gold: 36, strength: 235, breach: 76, drag: 85, stasis: 253,
    density: 97, echo_lock: 237, overload: -377, evasion: 927, damage_percent: 22, mutate: 593, discard: -43,
    foresight: 68, activate: 958, repair: 17, sacrifice: -293, new_card: 305, scar: -495, upgrade: 143,
    exhaust: 27, deploy: 121}
  draft: {damage: 68, area_damage: 92, block: 35, draw: 185, energy: 709, later_damage: 46, later_block: 191,
    later_draw: 413, later_energy: 815, heal: 209, hp_cost: -303, max_hp: 494, gold: 21, strength: 457,
    breach: 157, drag: 446, stasis: 1787, intercept: 25, density: 109, echo_lock: 187, overload: -243,
    evasion: 564, damage_percent: 13, mutate: 409, discard: -123, foresight: 28, activate: 218, repair: 12,
    sacrifice: -1812, new_card: 215, scar: -382, upgrade: 242, exhaust: 119, deploy: 72, consumable: 414,
    remove: 564}
  between: {later_damage: 25, later_block: 37, later_draw: 148, later_energy: 260, heal: 113, hp_cost: -90,
    max_hp: 342, gold: 13, strength: 206, damage_percent: 16, foresight: 42, new_card: 451, scar: -1418,
    upgrade: 2224, remove: 883, relic: 2874, consumable: 319, fight: -452}
  nodes: {skirmish: 543, protection: 478, elite: 1464, anomaly: 806, sanctuary: 1220, shop: 243}
  knobs: {lasting_turns: 4, energy_cost: 721, exhaust_percent: 122, retain: 157, overload_percent: 62,
    synergy: 58, defence_share: 50, balance: 4, draft_bar: 141, draft_bar_per_card: 8, gold_bar: 26, relic_percent: 361,
    frailty: 315, rest_per_hurt: 23, danger_per_hurt: 43, shop_per_gold: 127, foresight_percent: 98, pace: 232,
    hp: 209, fight_frailty: 54, boss_hp_percent: 33, flawless: 85, kept_block: 108, vip_hp: 46, impatience: 3,
    pressure: 12, minion_percent: 13, menace: 35, kill: 344, victory: 1024, live_draw: 314, lock_boost: 34,
    cooldown: 84, ultimate: 6486, consumable: 2714, hardest_hit: 134}
density:
  play: {damage: 17, later_damage: 80, later_block: 296, later_draw: 175, later_energy: 334, draw: 59,
    heal: 174, hp_cost: -103, max_hp: 269, gold: 20, strength: 194, breach: 76, drag: 93, stasis: 182,
    density: 48, echo_lock: 226, overload: -379, evasion: 1136, damage_percent: 17, mutate: 487, discard: -62,
    foresight: 62, activate: 329, repair: 9, sacrifice: -480, new_card: 291, scar: -597, upgrade: 301,
    exhaust: 40, deploy: 153}
  draft: {damage: 62, area_damage: 75, block: 107, draw: 140, energy: 311, later_damage: 56, later_block: 216,
    later_draw: 157, later_energy: 504, heal: 275, hp_cost: -163, max_hp: 365, gold: 20, strength: 299,
    breach: 154, drag: 557, stasis: 1431, intercept: 33, density: 52, echo_lock: 236, overload: -361,
    evasion: 721, damage_percent: 9, mutate: 472, discard: -64, foresight: 85, activate: 444, repair: 19,
    sacrifice: -494, new_card: 278, scar: -826, upgrade: 528, exhaust: 82, deploy: 122, consumable: 311,
    remove: 249}
  between: {later_damage: 31, later_block: 32, later_draw: 138, later_energy: 227, heal: 84, hp_cost: -81,
    max_hp: 309, gold: 14, strength: 296, damage_percent: 20, foresight: 44, new_card: 589, scar: -820,
    upgrade: 2006, remove: 942, relic: 2935, consumable: 233, fight: -212}
  nodes: {skirmish: 647, protection: 354, elite: 1604, anomaly: 674, sanctuary: 878, shop: 180}
  knobs: {lasting_turns: 52, energy_cost: 689, exhaust_percent: 122, retain: 157, overload_percent: 147,
    synergy: 109, defence_share: 76, balance: 11, draft_bar: 156, draft_bar_per_card: 10, gold_bar: 26,
    relic_percent: 392, frailty: 286, rest_per_hurt: 25, danger_per_hurt: 65, shop_per_gold: 98, foresight_percent: 115,
    pace: 233, hp: 240, fight_frailty: 94, boss_hp_percent: 84, flawless: 52, kept_block: 36, vip_hp: 55,
    impatience: 3, pressure: 12, minion_percent: 26, menace: 39, kill: 495, victory: 862, live_draw: 291,
    lock_boost: 54, cooldown: 53, ultimate: 5939, consumable: 4004, hardest_hit: 120}
echo_lock:
  play: {damage: 19, later_damage: 74, later_block: 141, later_draw: 389, later_energy: 407, draw: 176,
    heal: 127, hp_cost: -108, max_hp: 449, gold: 20, strength: 121, breach: 94, drag: 186, stasis: 148,
    density: 140, echo_lock: 244, overload: -437, evasion: 1015, damage_percent: 32, mutate: 1527, discard: -112,
    foresight: 99, activate: 460, repair: 11, sacrifice: -318, new_card: 654, scar: -687, upgrade: 308,
    exhaust: 58, deploy: 106}
  draft: {damage: 54, area_damage: 51, block: 60, draw: 815, energy: 344, later_damage: 72, later_block: 178,
    later_draw: 312, later_energy: 463, heal: 225, hp_cost: -116, max_hp: 147, gold: 19, strength: 371,
    breach: 178, drag: 277, stasis: 2016, intercept: 14, density: 138, echo_lock: 362, overload: -310,
    evasion: 890, damage_percent: 19, mutate: 795, discard: -70, foresight: 48, activate: 1201, repair: 13,
    sacrifice: -466, new_card: 158, scar: -877, upgrade: 348, exhaust: 109, deploy: 84, consumable: 332,
    remove: 330}
  between: {later_damage: 16, later_block: 46, later_draw: 53, later_energy: 231, heal: 77, hp_cost: -88,
    max_hp: 580, gold: 15, strength: 380, damage_percent: 28, foresight: 24, new_card: 701, scar: -1755,
    upgrade: 2044, remove: 1048, relic: 3074, consumable: 353, fight: -348}
  nodes: {skirmish: 622, protection: 469, elite: 2304, anomaly: 1005, sanctuary: 764, shop: 324}
  knobs: {lasting_turns: 16, energy_cost: 383, exhaust_percent: 343, retain: 77, overload_percent: 64,
    synergy: 47, defence_share: 34, balance: 15, draft_bar: 143, draft_bar_per_card: 15, gold_bar: 27,
    relic_percent: 565, frailty: 393, rest_per_hurt: 17, danger_per_hurt: 44, shop_per_gold: 128, foresight_percent: 126,
    pace: 228, hp: 126, fight_frailty: 88, boss_hp_percent: 57, flawless: 24, kept_block: 70, vip_hp: 60,
    impatience: 2, pressure: 11, minion_percent: 12, menace: 39, kill: 485, victory: 2453, live_draw: 274,
    lock_boost: 42, cooldown: 106, ultimate: 1215, consumable: 2826, hardest_hit: 123}
mutation:
  play: {damage: 30, later_damage: 66, later_block: 112, later_draw: 399, later_energy: 390, draw: 236,
    heal: 110, hp_cost: -114, max_hp: 487, gold: 26, strength: 120, breach: 158, drag: 133, stasis: 101,
    density: 121, echo_lock: 193, overload: -320, evasion: 540, damage_percent: 12, mutate: 647, discard: -73,
    foresight: 91, activate: 473, repair: 14, sacrifice: -471, new_card: 205, scar: -718, upgrade: 153,
    exhaust: 32, deploy: 178}
  draft: {damage: 73, area_damage: 92, block: 133, draw: 1703, energy: 464, later_damage: 201, later_block: 112,
    later_draw: 319, later_energy: 321, heal: 265, hp_cost: -117, max_hp: 336, gold: 17, strength: 274,
    breach: 144, drag: 855, stasis: 1510, intercept: 26, density: 83, echo_lock: 223, overload: -215,
    evasion: 709, damage_percent: 38, mutate: 189, discard: -79, foresight: 53, activate: 520, repair: 9,
    sacrifice: -614, new_card: 328, scar: -508, upgrade: 206, exhaust: 76, deploy: 69, consumable: 285,
    remove: 425}
  between: {later_damage: 30, later_block: 36, later_draw: 74, later_energy: 147, heal: 112, hp_cost: -66,
    max_hp: 390, gold: 12, strength: 201, damage_percent: 23, foresight: 40, new_card: 458, scar: -1958,
    upgrade: 2186, remove: 582, relic: 2416, consumable: 367, fight: -380}
  nodes: {skirmish: 604, protection: 324, elite: 1889, anomaly: 914, sanctuary: 1182, shop: 207}
  knobs: {lasting_turns: 30, energy_cost: 522, exhaust_percent: 164, retain: 85, overload_percent: 130,
    synergy: 37, defence_share: 112, balance: 7, draft_bar: 98, draft_bar_per_card: 14, gold_bar: 37,
    relic_percent: 458, frailty: 323, rest_per_hurt: 27, danger_per_hurt: 47, shop_per_gold: 50, foresight_percent: 92,
    pace: 207, hp: 158, fight_frailty: 76, boss_hp_percent: 78, flawless: 67, kept_block: 140, vip_hp: 29,
    impatience: 3, pressure: 10, minion_percent: 19, menace: 35, kill: 380, victory: 934, live_draw: 227,
    lock_boost: 64, cooldown: 85, ultimate: 4340, consumable: 2064, hardest_hit: 132}
overload:
  play: {damage: 29, later_damage: 129, later_block: 221, later_draw: 239, later_energy: 729, draw: 189,
    heal: 128, hp_cost: -167, max_hp: 367, gold: 16, strength: 115, breach: 135, drag: 108, stasis: 184,
    density: 95, echo_lock: 174, overload: -251, evasion: 782, damage_percent: 20, mutate: 499, discard: -34,
    foresight: 82, activate: 581, repair: 19, sacrifice: -588, new_card: 366, scar: -583, upgrade: 193,
    exhaust: 37, deploy: 123}
  draft: {damage: 52, area_damage: 120, block: 56, draw: 899, energy: 243, later_damage: 48, later_block: 108,
    later_draw: 267, later_energy: 466, heal: 138, hp_cost: -171, max_hp: 432, gold: 17, strength: 769,
    breach: 225, drag: 614, stasis: 1280, intercept: 40, density: 116, echo_lock: 252, overload: -166,
    evasion: 1006, damage_percent: 12, mutate: 474, discard: -101, foresight: 53, activate: 303, repair: 16,
    sacrifice: -426, new_card: 598, scar: -738, upgrade: 263, exhaust: 115, deploy: 75, consumable: 315,
    remove: 209}
  between: {later_damage: 28, later_block: 47, later_draw: 75, later_energy: 152, heal: 83, hp_cost: -70,
    max_hp: 255, gold: 12, strength: 206, damage_percent: 20, foresight: 38, new_card: 408, scar: -1056,
    upgrade: 1596, remove: 1203, relic: 2123, consumable: 489, fight: -163}
  nodes: {skirmish: 749, protection: 537, elite: 2001, anomaly: 448, sanctuary: 758, shop: 305}
  knobs: {lasting_turns: 48, energy_cost: 423, exhaust_percent: 121, retain: 100, overload_percent: 17,
    synergy: 64, defence_share: 71, balance: 9, draft_bar: 174, draft_bar_per_card: 14, gold_bar: 40,
    relic_percent: 204, frailty: 307, rest_per_hurt: 25, danger_per_hurt: 74, shop_per_gold: 131, foresight_percent: 94,
    pace: 122, hp: 141, fight_frailty: 43, boss_hp_percent: 73, flawless: 73, kept_block: 120, vip_hp: 32,
    impatience: 2, pressure: 12, minion_percent: 29, menace: 27, kill: 436, victory: 1584, live_draw: 195,
    lock_boost: 56, cooldown: 58, ultimate: 2199, consumable: 1496, hardest_hit: 123}
