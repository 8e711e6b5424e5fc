# The peer's name for each entry, with which its figures can be measured again.
cards:
  {cut: STRIKE_RED, parry: DEFEND_RED, stagger: BASH, spite: ANGER, field_repair: ARMAMENTS, shield_charge: BODY_SLAM,
   all_in: CLASH, wide_swing: CLEAVE, trip_line: CLOTHESLINE, surge: FLEX, improvise: HAVOC, rehearse: HEADBUTT,
   greatsword: HEAVY_BLADE, push_through: IRON_WAVE, master_cut: PERFECTED_STRIKE, quick_cut: POMMEL_STRIKE,
   shake_off: SHRUG_IT_OFF, ricochet: SWORD_BOOMERANG, stomp: THUNDERCLAP, endure: TRUE_GRIT, double_cut: TWIN_STRIKE,
   shout: WARCRY, rough_cut: WILD_STRIKE, tunnel_vision: BATTLE_TRANCE, reprisal: BLOOD_FOR_BLOOD,
   overexert: BLOODLETTING, trade_up: BURNING_PACT, now_or_never: CARNAGE, smoulder: COMBUST, salvage: DARK_EMBRACE,
   blunt_edge: DISARM, follow_up: DROPKICK, spare_blade: DUAL_WIELD, dig_in: ENTRENCH, adapt: EVOLVE,
   numbness: FEEL_NO_PAIN, spit_embers: FIRE_BREATHING, hot_shield: FLAME_BARRIER, mist_guard: GHOSTLY_ARMOR,
   red_price: HEMOKINESIS, grab_a_weapon: INFERNAL_BLADE, harden_will: INFLAME, glare: INTIMIDATE,
   iron_skin: METALLICIZE, take_the_hit: POWER_THROUGH, rain_of_blows: PUMMEL, momentum: RAGE, snowball: RAMPAGE,
   headlong: RECKLESS_CHARGE, pain_teaches: RUPTURE, heirloom: SEARING_BLOW, travel_light: SECOND_WIND,
   flare_up: SEEING_RED, last_watch: SENTINEL, single_mind: SEVER_SOUL, tremor: SHOCKWAVE,
   read_the_blow: SPOT_WEAKNESS, rising_blow: UPPERCUT, spin: WHIRLWIND, rampart: BARRICADE, abandon: BERSERK,
   maul: BLUDGEON, no_rest: BRUTALITY, spendthrift: CORRUPTION, rising_tide: DEMON_FORM, encore: DOUBLE_TAP,
   unearth: EXHUME, devour: FEED, bonfire: FIEND_FIRE, wildfire: IMMOLATE, fortress: IMPERVIOUS,
   battering_ram: JUGGERNAUT, redouble: LIMIT_BREAK, tribute: OFFERING, harvest: REAPER, gash: WOUND, dizzy: DAZED,
   muck: SLIMED, cinder: BURN}
enemies:
  {zealot: CULTIST, burrower: JAW_WORM, red_tick: RED_LOUSE, grey_tick: GREEN_LOUSE, puffball: FUNGI_BEAST,
   poacher: BLUE_SLAVER, trapper: RED_SLAVER, cutpurse: LOOTER, cross_imp: MAD_GREMLIN, sly_imp: SNEAKY_GREMLIN,
   stout_imp: FAT_GREMLIN, warden_imp: SHIELD_GREMLIN, hedge_imp: GREMLIN_WIZARD, small_sour_ooze: ACID_SLIME_S,
   sour_ooze: ACID_SLIME_M, large_sour_ooze: ACID_SLIME_L, small_tar_ooze: SPIKE_SLIME_S, tar_ooze: SPIKE_SLIME_M,
   large_tar_ooze: SPIKE_SLIME_L, mother_ooze: SLIME_BOSS, imp_chief: GREMLIN_NOB, old_crab: LAGAVULIN,
   obelisk: SENTRY, clockwork_bear: THE_GUARDIAN, candle_wraith: HEXAGHOST}
relics:
  {warm_heart: BURNING_BLOOD, old_pavise: ANCHOR, bull_ring: VAJRA, river_pebble: ODDLY_SMOOTH_STONE,
   caltrops: BAG_OF_MARBLES, satchel: BAG_OF_PREPARATION, hip_flask: BLOOD_VIAL, burr_coat: BRONZE_SCALES,
   tinderbox: LANTERN, daisy: HAPPY_FLOWER, notched_stick: NUNCHAKU, tally_knife: PEN_NIB, spare_plate: ORICHALCUM,
   alarm_bell: CENTENNIAL_PUZZLE, lead_glove: THE_BOOT, hermits_book: ART_OF_WAR, dancers_sash: KUNAI,
   war_drum: SHURIKEN, duelling_cape: ORNAMENTAL_FAN, hat_pin: LETTER_OPENER, slow_gate: HORN_CLEAT,
   censer: MERCURY_HOURGLASS, trophy_belt: GREMLIN_HORN, hard_tack: MEAT_ON_THE_BONE, diary: INK_BOTTLE,
   mill_wheel: SUNDIAL, straw_man: STRIKE_DUMMY, quilted_vest: TORII, thick_hide: TUNGSTEN_ROD,
   ninth_life: LIZARD_TAIL, amber: FOSSILIZED_HELIX, mortar: CALIPERS, bitter_root: GINGER, brazier: CHARONS_ASHES,
   egg_timer: POCKETWATCH}
consumables:
  {firepot: FIRE_POTION, scatterpot: EXPLOSIVE_POTION, bark_tea: BLOCK_POTION, black_coffee: ENERGY_POTION,
   ox_broth: STRENGTH_POTION, eel_oil: DEXTERITY_POTION, smelling_salts: SWIFT_POTION, poppy_dust: WEAK_POTION,
   etching_acid: FEAR_POTION, honing_oil: BLESSING_OF_THE_FORGE, holy_salt: ANCIENT_POTION,
   nettle_wine: LIQUID_BRONZE, iron_tonic: HEART_OF_IRON, royal_jelly: FRUIT_JUICE}
