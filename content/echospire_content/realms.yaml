bastion_marches:
  name: The Bastion Marches
  story: Wall behind wall behind wall. Some of the garrisons have not been told that they were overrun.
  faction: valerii
  environments: [crushing_gravity, stasis_haze, lockdown_sirens]

bleeding_verge:
  name: The Bleeding Verge
  story: The last Valerii pickets stand where the maps give up. Past them, every horizon is showing at once.
  faction: valerii
  environments: [thin_reality, crushing_gravity, restless_dead]

null_lattice:
  name: The Null Lattice
  story: A blue scaffold of proofs, with gaps where the districts that did not balance used to be.
  faction: syntacta
  environments: [signal_snow, clock_skew, stasis_haze]

prismatic_exchange:
  name: The Prismatic Exchange
  story: Ballrooms built over refineries. The fountains run with other people's futures.
  faction: aethari
  environments: [shard_fumes, toll_gates, thin_reality]

pale_stacks:
  name: The Pale Stacks
  story: Shelves climb out of sight, holding every past that ever claimed to be the real one.
  faction: annalis
  environments: [falling_ash, restless_dead, clock_skew]

underworks:
  name: The Underworks
  story: Ducts, sumps and crawlways that appear on no plan. Somebody keeps oiling the hinges.
  faction: salvari
  environments: [steam_leaks, tar_seep, toll_gates]

shattered_core:
  name: The Shattered Core
  story: The engine that once chose what was real, hanging in pieces. Only the Salvari still know a way in.
  faction: salvari
  environments: [thin_reality, steam_leaks, signal_snow, crushing_gravity]
