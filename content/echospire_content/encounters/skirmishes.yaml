echo_born_mutants: {name: Echo-born Mutants, tier: skirmish, enemies: [echo_born_mutant, echo_born_mutant]}
glitch_constructs: {name: Glitch-Constructs, tier: skirmish, enemies: [glitch_construct, glitch_construct]}
shard_addicts: {name: Shard Addicts, tier: skirmish, enemies: [shard_addict, shard_addict]}
echo_wraiths: {name: Echo-Wraiths, tier: skirmish, enemies: [echo_wraith, echo_wraith]}
rust_scavengers: {name: Rust Scavengers, tier: skirmish, enemies: [rust_scavenger, rust_scavenger]}

gnat_cloud:
  name: Gnat Cloud
  tier: skirmish
  enemies: [tether_gnat, tether_gnat, tether_gnat, tether_gnat]

forked_pilgrim:
  name: The Forked Pilgrim
  tier: skirmish
  enemies: [forked_pilgrim]

paradox_pack:
  name: Paradox Pack
  tier: skirmish
  enemies: [paradox_hound, paradox_hound]

bleed_colossus:
  name: The Bleed Colossus
  tier: skirmish
  enemies: [bleed_colossus]
  levels: [2, 3]

lost_patrol:
  name: Lost Patrol
  tier: skirmish
  enemies: [oathless_legionary, siren_bearer]
  realms: [bastion_marches, bleeding_verge]
  weight: 2

wire_line:
  name: Wire Line
  tier: skirmish
  enemies: [caltrop_crawler, oathless_legionary]
  realms: [bastion_marches, bleeding_verge, underworks]
  weight: 2

stasis_bulwark:
  name: The Stasis Bulwark
  tier: skirmish
  enemies: [stasis_bulwark]
  realms: [bastion_marches, null_lattice, shattered_core]
  weight: 2

siren_hunt:
  name: Siren Hunt
  tier: skirmish
  enemies: [paradox_hound, siren_bearer]
  realms: [bastion_marches, bleeding_verge]
  levels: [2, 3]
  weight: 2

access_denied:
  name: Access Denied
  tier: skirmish
  enemies: [rate_limiter, glitch_construct]
  realms: [null_lattice, shattered_core]
  weight: 2

jamming_post:
  name: Jamming Post
  tier: skirmish
  enemies: [noise_emitter, rate_limiter]
  realms: [null_lattice, bastion_marches]
  weight: 2

runaway_iterator:
  name: The Runaway Iterator
  tier: skirmish
  enemies: [runaway_iterator]
  realms: [null_lattice, shattered_core]
  weight: 2

ghost_signal:
  name: Ghost Signal
  tier: skirmish
  enemies: [noise_emitter, double_exposure]
  realms: [null_lattice, pale_stacks]
  levels: [2, 3]
  weight: 2

street_tax:
  name: Street Tax
  tier: skirmish
  enemies: [gilt_cutpurse, shard_addict]
  realms: [prismatic_exchange, underworks]
  weight: 2

spoiled_batch:
  name: Spoiled Batch
  tier: skirmish
  enemies: [walking_retort, walking_retort, walking_retort]
  realms: [prismatic_exchange, shattered_core]
  weight: 2

private_tasting:
  name: Private Tasting
  tier: skirmish
  enemies: [vitriol_sommelier, prism_chirurgeon]
  realms: [prismatic_exchange]
  weight: 2

field_surgery:
  name: Field Surgery
  tier: skirmish
  enemies: [caltrop_crawler, prism_chirurgeon, tether_gnat]
  realms: [prismatic_exchange, bleeding_verge]
  levels: [2, 3]
  weight: 2

reading_room:
  name: The Reading Room
  tier: skirmish
  enemies: [pallid_censor, echo_wraith]
  realms: [pale_stacks, null_lattice]
  weight: 2

moth_eaten_shelf:
  name: Moth-Eaten Shelf
  tier: skirmish
  enemies: [index_moth, index_moth, index_moth]
  realms: [pale_stacks]
  weight: 2

wake:
  name: The Wake
  tier: skirmish
  enemies: [unremembered_widow, double_exposure]
  realms: [pale_stacks, bleeding_verge, shattered_core]
  weight: 2

rivet_nest:
  name: Rivet Nest
  tier: skirmish
  enemies: [rivet_broodmother]
  realms: [underworks, shattered_core]
  weight: 2

wrecking_crew:
  name: Wrecking Crew
  tier: skirmish
  enemies: [sump_dredger, chop_shop_wrecker]
  realms: [underworks, prismatic_exchange]
  weight: 2

# Met only in transit.
tunnel_ambush: {name: Tunnel Ambush, tier: skirmish, weight: 0, enemies: [echo_wraith, echo_born_mutant]}
toll_collectors: {name: Toll Collectors, tier: skirmish, weight: 0, enemies: [gilt_cutpurse, chop_shop_wrecker]}
