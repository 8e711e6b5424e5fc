lone_zealot:
  name: Lone Zealot
  tier: skirmish
  levels: [1]
  weight: 12
  enemies: [zealot]

lone_burrower:
  name: Lone Burrower
  tier: skirmish
  levels: [1]
  weight: 12
  enemies: [burrower]

red_ticks:
  name: Red Ticks
  tier: skirmish
  levels: [1]
  weight: 3
  enemies: [red_tick, red_tick]

mixed_ticks:
  name: Mixed Ticks
  tier: skirmish
  levels: [1]
  weight: 6
  enemies: [red_tick, grey_tick]

grey_ticks:
  name: Grey Ticks
  tier: skirmish
  levels: [1]
  weight: 3
  enemies: [grey_tick, grey_tick]

sour_puddle:
  name: Sour Puddle
  tier: skirmish
  levels: [1]
  weight: 6
  enemies: [small_tar_ooze, sour_ooze]

tar_puddle:
  name: Tar Puddle
  tier: skirmish
  levels: [1]
  weight: 6
  enemies: [small_sour_ooze, tar_ooze]

imp_band:
  name: Imp Band
  tier: skirmish
  levels: [2]
  weight: 4
  enemies: [cross_imp, sly_imp, stout_imp, hedge_imp]

imp_patrol:
  name: Imp Patrol
  tier: skirmish
  levels: [2]
  weight: 4
  enemies: [cross_imp, sly_imp, stout_imp, warden_imp]

imp_mob:
  name: Imp Mob
  tier: skirmish
  levels: [2]
  weight: 4
  enemies: [sly_imp, cross_imp, cross_imp, stout_imp]

ooze_swarm:
  name: Ooze Swarm
  tier: skirmish
  levels: [2]
  weight: 12
  enemies: [small_tar_ooze, small_sour_ooze, small_tar_ooze, small_sour_ooze, small_tar_ooze]

lone_trapper:
  name: Lone Trapper
  tier: skirmish
  levels: [2]
  weight: 12
  enemies: [trapper]

tick_and_zealot:
  name: Tick and Zealot
  tier: skirmish
  levels: [2]
  weight: 6
  enemies: [red_tick, zealot]

ooze_and_cutpurse:
  name: Ooze and Cutpurse
  tier: skirmish
  levels: [2]
  weight: 6
  enemies: [tar_ooze, cutpurse]

ooze_and_poacher:
  name: Ooze and Poacher
  tier: skirmish
  levels: [2]
  weight: 3
  enemies: [sour_ooze, poacher]

ooze_and_trapper:
  name: Ooze and Trapper
  tier: skirmish
  levels: [2]
  weight: 3
  enemies: [sour_ooze, trapper]

puffball_and_ooze:
  name: Puffball and Ooze
  tier: skirmish
  levels: [2]
  weight: 6
  enemies: [puffball, sour_ooze]

burrower_and_ooze:
  name: Burrower and Ooze
  tier: skirmish
  levels: [2]
  weight: 6
  enemies: [burrower, tar_ooze]

burrower_and_tick:
  name: Burrower and Tick
  tier: skirmish
  levels: [2]
  weight: 3
  enemies: [burrower, grey_tick]

puffball_and_tick:
  name: Puffball and Tick
  tier: skirmish
  levels: [2]
  weight: 3
  enemies: [puffball, red_tick]

lone_poacher:
  name: Lone Poacher
  tier: skirmish
  levels: [2]
  weight: 24
  enemies: [poacher]

lone_cutpurse:
  name: Lone Cutpurse
  tier: skirmish
  levels: [2]
  weight: 24
  enemies: [cutpurse]

sour_pool:
  name: Sour Pool
  tier: skirmish
  levels: [2]
  weight: 12
  enemies: [large_sour_ooze]

tar_pool:
  name: Tar Pool
  tier: skirmish
  levels: [2]
  weight: 12
  enemies: [large_tar_ooze]

red_nest:
  name: Red Nest
  tier: skirmish
  levels: [2]
  weight: 12
  enemies: [red_tick, grey_tick, red_tick]

grey_nest:
  name: Grey Nest
  tier: skirmish
  levels: [2]
  weight: 12
  enemies: [grey_tick, red_tick, grey_tick]

puffball_ring:
  name: Puffball Ring
  tier: skirmish
  levels: [2]
  weight: 24
  enemies: [puffball, puffball]

chiefs_camp: {name: Chief's Camp, tier: elite, enemies: [imp_chief]}
crab_cave: {name: Crab Cave, tier: elite, enemies: [old_crab]}
stone_circle: {name: Stone Circle, tier: elite, enemies: [obelisk, obelisk, obelisk]}
great_pool: {name: Great Pool, tier: boss, enemies: [mother_ooze]}
bear_pit: {name: Bear Pit, tier: boss, enemies: [clockwork_bear]}
chapel: {name: Chapel, tier: boss, enemies: [candle_wraith]}
