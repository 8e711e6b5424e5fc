# Each figure is the mean and the standard deviation of 200,000 fights in the peer. README.md has the method.
starter:
  scenario:
    enemies: [burrower]
    hero:
      hp: 20
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, cut, cut+, parry+, stagger]
      relics: [warm_heart]
  peer: {wins: [0.88228, 0.322276], hp_lost: [6.61734, 6.333897], turns: [4.752015, 1.223376]}

ticks:
  scenario:
    enemies: [red_tick, grey_tick, red_tick]
    hero:
      hp: 6
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, spite, spite+, wide_swing, wide_swing+, double_cut, double_cut+]
      relics: [bull_ring, straw_man]
      consumables: [firepot]
  peer: {wins: [0.91383, 0.280615], hp_lost: [0.94221, 1.855842], turns: [1.480545, 0.514657]}

imps:
  scenario:
    enemies: [cross_imp, sly_imp, stout_imp, warden_imp, hedge_imp]
    hero:
      hp: 40
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, ricochet, ricochet+, stomp, stomp+, trip_line, trip_line+]
      relics: [trophy_belt, caltrops]
      consumables: [scatterpot]
  peer: {wins: [0.970755, 0.168493], hp_lost: [6.84947, 10.40002], turns: [1.871935, 0.925097]}

small_oozes:
  scenario:
    enemies: [small_tar_ooze, small_sour_ooze, small_tar_ooze, small_sour_ooze, small_tar_ooze]
    hero:
      hp: 25
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, spin, spin+, shake_off, shake_off+, glare, glare+]
      relics: [lead_glove, hip_flask]
  peer: {wins: [0.995245, 0.068792], hp_lost: [4.09364, 5.839701], turns: [3.067805, 1.624813]}

oozes:
  scenario:
    enemies: [sour_ooze, tar_ooze]
    hero:
      hp: 25
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, quick_cut, quick_cut+, rising_blow, rising_blow+]
      relics: [river_pebble, bitter_root]
      consumables: [eel_oil]
  peer: {wins: [0.932845, 0.25029], hp_lost: [12.97423, 6.596437], turns: [4.397425, 0.875242]}

large_sour:
  scenario:
    enemies: [large_sour_ooze]
    hero:
      hp: 30
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, rain_of_blows, rain_of_blows+, mist_guard, mist_guard+, now_or_never,
        now_or_never+]
      relics: [old_pavise]
  peer: {wins: [0.419765, 0.49352], hp_lost: [24.281195, 8.50949], turns: [8.19441, 2.464882]}

large_tar:
  scenario:
    enemies: [large_tar_ooze]
    hero:
      hp: 30
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, adapt, adapt+, spit_embers, spit_embers+, take_the_hit,
        take_the_hit+, stagger+]
      relics: [tinderbox]
      consumables: [smelling_salts]
  peer: {wins: [0.98897, 0.104443], hp_lost: [8.413185, 7.811873], turns: [5.06181, 1.139465]}

mother_ooze:
  scenario:
    enemies: [mother_ooze]
    hero:
      hp: 70
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, maul, maul+, wildfire, wildfire+, tremor, tremor+, fortress,
        fortress+]
      relics: [daisy, hard_tack]
  peer: {wins: [0.52937, 0.499137], hp_lost: [50.797905, 20.681203], turns: [10.60168, 2.189302]}

puffballs:
  scenario:
    enemies: [puffball, puffball]
    hero:
      hp: 14
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, follow_up, follow_up+, stagger, stagger+, rehearse, rehearse+]
      relics: [spare_plate]
      consumables: [etching_acid]
  peer: {wins: [0.910785, 0.285054], hp_lost: [7.440635, 3.902317], turns: [3.138345, 0.579246]}

poacher_and_zealot:
  scenario:
    enemies: [poacher, zealot]
    hero:
      hp: 45
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, greatsword, greatsword+, surge, surge+, harden_will, harden_will+,
        redouble, redouble+]
      relics: [notched_stick]
      consumables: [ox_broth]
  peer: {wins: [0.538025, 0.498552], hp_lost: [38.4126, 8.558542], turns: [4.50273, 0.709297]}

trapper:
  scenario:
    enemies: [trapper]
    hero:
      hp: 5
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, all_in, all_in+, shout, shout+, master_cut, master_cut+]
      relics: [satchel, amber]
  peer: {wins: [0.86451, 0.342246], hp_lost: [1.339065, 1.89064], turns: [2.564885, 0.910198]}

cutpurse:
  scenario:
    enemies: [cutpurse]
    hero:
      hp: 20
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, field_repair, field_repair+, heirloom, heirloom+, spare_blade,
        spare_blade+]
      relics: [slow_gate]
      consumables: [honing_oil]
  peer: {wins: [0.981715, 0.13398], hp_lost: [7.09786, 5.278278], turns: [4.143195, 0.602678]}

chief:
  scenario:
    enemies: [imp_chief]
    hero:
      hp: 45
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, read_the_blow, read_the_blow+, snowball, snowball+, encore, encore+]
      relics: [tally_knife]
      consumables: [poppy_dust]
  peer: {wins: [0.310315, 0.462623], hp_lost: [40.42259, 8.42702], turns: [4.633675, 0.506637]}

crab:
  scenario:
    enemies: [old_crab]
    hero:
      hp: 50
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, rising_tide, rising_tide+, harvest, harvest+, devour, devour+,
        blunt_edge]
      relics: [censer]
      consumables: [holy_salt]
  peer: {wins: [0.5411, 0.498308], hp_lost: [39.752485, 13.968966], turns: [7.636855, 1.246259]}

obelisks:
  scenario:
    enemies: [obelisk, obelisk, obelisk]
    hero:
      hp: 45
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, single_mind, single_mind+, travel_light, travel_light+, numbness,
        numbness+, wide_swing, wide_swing+]
      relics: [hermits_book]
      consumables: [black_coffee]
  peer: {wins: [0.96756, 0.177166], hp_lost: [22.180115, 9.579655], turns: [5.72428, 1.157501]}

bear:
  scenario:
    enemies: [clockwork_bear]
    hero:
      hp: 50
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, double_cut, double_cut+, iron_skin, iron_skin+, rain_of_blows,
        rain_of_blows+, maul, maul+]
      relics: [war_drum, dancers_sash]
      consumables: [iron_tonic]
  peer: {wins: [0.6358, 0.481205], hp_lost: [42.21916, 8.764688], turns: [12.124185, 2.075224]}

wraith:
  scenario:
    enemies: [candle_wraith]
    hero:
      hp: 30
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, rising_tide, rising_tide+, trip_line, trip_line+, abandon, abandon+,
        maul+]
      relics: [quilted_vest, ninth_life]
  peer: {wins: [1, 0], hp_lost: [13.377295, 5.996865], turns: [8.54873, 1.287274]}

blood:
  scenario:
    enemies: [imp_chief]
    hero:
      hp: 18
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, reprisal, reprisal+, overexert, overexert+, pain_teaches,
        pain_teaches+, red_price, red_price+, tribute, tribute+]
      relics: [thick_hide]
      consumables: [royal_jelly]
  peer: {wins: [0.871355, 0.334807], hp_lost: [10.674275, 4.077546], turns: [2.063895, 0.547369]}

walls:
  scenario:
    enemies: [old_crab]
    hero:
      hp: 25
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, rampart, rampart+, dig_in, dig_in+, shield_charge, shield_charge+,
        battering_ram, battering_ram+]
      relics: [hat_pin]
      consumables: [bark_tea]
  peer: {wins: [0.161325, 0.36783], hp_lost: [21.72616, 8.085831], turns: [4.919995, 1.701568]}

exhausting:
  scenario:
    enemies: [imp_chief]
    hero:
      hp: 40
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, trade_up, trade_up+, salvage, salvage+, last_watch, last_watch+,
        bonfire, bonfire+, unearth, unearth+, cut+, cut+, cut+]
      relics: [brazier]
  peer: {wins: [0.479285, 0.499571], hp_lost: [30.97455, 12.32328], turns: [4.006205, 0.716594]}

free_skills:
  scenario:
    enemies: [old_crab]
    hero:
      hp: 45
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, spendthrift, spendthrift+, flare_up, flare_up+, tunnel_vision,
        tunnel_vision+, shake_off, shake_off+, cut+, cut+, stagger+]
      relics: [diary, mortar]
  peer: {wins: [0.86952, 0.336831], hp_lost: [27.301415, 12.013487], turns: [6.266535, 1.062217]}

thorns:
  scenario:
    enemies: [burrower]
    hero:
      hp: 20
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, hot_shield, hot_shield+, momentum, momentum+, push_through,
        push_through+]
      relics: [burr_coat, duelling_cape]
      consumables: [nettle_wine]
  peer: {wins: [0.98421, 0.124662], hp_lost: [5.115005, 4.91806], turns: [4.58518, 1.030842]}

slow_burn:
  scenario:
    enemies: [poacher, burrower]
    hero:
      hp: 45
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, smoulder, smoulder+, no_rest, no_rest+]
      relics: [egg_timer]
  peer: {wins: [0.116945, 0.321355], hp_lost: [44.49435, 1.741461], turns: [3.71658, 0.638415]}

junk_makers:
  scenario:
    enemies: [zealot]
    hero:
      hp: 5
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, cut, cut, cut, parry, parry, parry, rough_cut, rough_cut+, headlong,
        headlong+]
      relics: [mill_wheel, alarm_bell]
  peer: {wins: [0.84596, 0.360987], hp_lost: [1.43353, 1.827592], turns: [2.95284, 0.678466]}

idle_upgrades:
  scenario:
    enemies: [imp_chief]
    hero:
      hp: 40
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, blunt_edge+, grab_a_weapon+, maul]
  peer: {wins: [0.17582, 0.380667], hp_lost: [38.01917, 5.238391], turns: [4.669745, 0.530035]}
  corrected: {wins: [0.304005, 0.459985], hp_lost: [35.68021, 8.091237], turns: [4.72405, 0.624597]}

poised_push:
  scenario:
    enemies: [poacher]
    hero:
      hp: 25
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, push_through, push_through+]
      relics: [river_pebble]
      consumables: [eel_oil]
  peer: {wins: [0.999995, 0.002236], hp_lost: [2.75734, 3.507501], turns: [5.35749, 0.893438]}
  corrected: {wins: [0.999995, 0.002236], hp_lost: [3.273065, 3.584769], turns: [5.357125, 0.893374]}

chance:
  scenario:
    enemies: [zealot]
    hero:
      hp: 30
      max_hp: 80
      deck: [cut, cut, cut, parry, parry, parry, cut, cut, cut, parry, parry, parry, improvise, improvise+, endure,
        endure+, grab_a_weapon]
  peer: {wins: [0.971655, 0.165957], hp_lost: [8.875185, 7.34939], turns: [5.649625, 1.309837]}
