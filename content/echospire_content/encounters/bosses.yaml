siege_echo: {name: The Siege Echo, tier: boss, enemies: [siege_echo]}
null_arbiter: {name: The Null Arbiter, tier: boss, enemies: [null_arbiter]}
crucible_incarnate: {name: The Crucible Incarnate, tier: boss, enemies: [crucible_incarnate]}
temporal_parasite: {name: The Temporal Parasite, tier: boss, enemies: [temporal_parasite]}
corroded_engine_heart: {name: The Corroded Engine-Heart, tier: boss, enemies: [corroded_engine_heart]}

# Uber Bosses, met only where a quest names them.
unmaking_tide: {name: The Unmaking Tide, tier: boss, weight: 0, enemies: [unmaking_tide]}
halting_problem: {name: The Halting Problem, tier: boss, weight: 0, enemies: [halting_problem]}
sovereign_creditor: {name: The Sovereign Creditor, tier: boss, weight: 0, enemies: [sovereign_creditor]}
olar_apocryphal: {name: Olar Apocryphal, tier: boss, weight: 0, enemies: [olar_apocryphal]}
prime_deviation: {name: The Prime Deviation, tier: boss, weight: 0, enemies: [prime_deviation]}
