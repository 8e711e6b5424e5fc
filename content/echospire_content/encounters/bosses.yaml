siege_echo: {name: The Siege Echo, tier: boss, enemies: [siege_echo]}
null_arbiter: {name: The Null Arbiter, tier: boss, enemies: [null_arbiter]}
crucible_incarnate: {name: The Crucible Incarnate, tier: boss, enemies: [crucible_incarnate]}
temporal_parasite: {name: The Temporal Parasite, tier: boss, enemies: [temporal_parasite]}
corroded_engine_heart: {name: The Corroded Engine-Heart, tier: boss, enemies: [corroded_engine_heart]}
