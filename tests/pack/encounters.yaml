siege_echo: {name: The Siege Echo, tier: boss, enemies: [siege_echo]}
null_arbiter: {name: The Null Arbiter, tier: boss, enemies: [null_arbiter]}
crucible_incarnate: {name: The Crucible Incarnate, tier: boss, enemies: [crucible_incarnate]}
temporal_parasite: {name: The Temporal Parasite, tier: boss, enemies: [temporal_parasite]}
corroded_engine_heart: {name: The Corroded Engine-Heart, tier: boss, enemies: [corroded_engine_heart]}

warped_sentinels: {name: Warped Sentinels, tier: elite, enemies: [warped_sentinel, warped_sentinel]}
fractured_compiler: {name: The Fractured Compiler, tier: elite, enemies: [fractured_compiler]}
void_distillers: {name: The Void Distillers, tier: elite, enemies: [void_distiller, void_distiller]}
temporal_scribe: {name: The Temporal Scribe, tier: elite, enemies: [temporal_scribe]}
dampener_guard: {name: The Dampener Guard, tier: elite, enemies: [shield_drone, dampener_sentry, dampener_sentry]}

refugee_shield:
  name: The Refugee Shield
  tier: protection
  enemies: [rift_stalker, rift_stalker]
  vip: {name: Barricade Generator, hp: 30}
  turns: 6
  values: {damage: 15}
  penalty: [{do: lose_hp, amount: damage}, {do: create, card: failed_watch}]
  locked: [turns, values.damage]

data_core_defence:
  name: The Data-Core Defence
  tier: protection
  enemies: [corruption_vector, corruption_vector, corruption_vector]
  vip: {name: Primary Logic Array, hp: 30}
  turns: 5
  values: {damage: 12}
  penalty: [{do: lose_hp, amount: damage}, {do: create, card: data_corruption}]
  locked: [turns, values.damage]

distillation_vat:
  name: The Distillation Vat
  tier: protection
  enemies: [echo_leech, echo_leech, echo_leech]
  vip: {name: Distillation Vat, hp: 26}
  turns: 4
  values: {damage: 10}
  penalty: [{do: lose_hp, amount: damage}, {do: create, card: bad_investment}]
  locked: [turns, values.damage]

archive_vigil:
  name: The Archive Vigil
  tier: protection
  enemies: [timeline_corrupter, timeline_corrupter, timeline_corrupter, timeline_corrupter]
  vip: {name: Memory Codex, hp: 32}
  turns: 5
  values: {damage: 12}
  penalty: [{do: lose_hp, amount: damage}, {do: create, card: false_memory}]
  locked: [turns, values.damage]

gravity_problem:
  name: The Gravity Problem
  tier: protection
  enemies: [magnetised_echo, magnetised_echo, magnetised_echo, magnetised_echo]
  vip: {name: Gravity Regulator, hp: 40}
  turns: 4
  values: {damage: 10}
  penalty: [{do: lose_hp, amount: damage}, {do: create, card: structural_guilt}]
  locked: [turns, values.damage]

echo_born_mutants: {name: Echo-born Mutants, tier: skirmish, enemies: [echo_born_mutant, echo_born_mutant]}
glitch_constructs: {name: Glitch-Constructs, tier: skirmish, enemies: [glitch_construct, glitch_construct]}
shard_addicts: {name: Shard Addicts, tier: skirmish, enemies: [shard_addict, shard_addict]}
echo_wraiths: {name: Echo-Wraiths, tier: skirmish, enemies: [echo_wraith, echo_wraith]}
rust_scavengers: {name: Rust Scavengers, tier: skirmish, enemies: [rust_scavenger, rust_scavenger]}

# Met only in transit.
tunnel_ambush: {name: Tunnel Ambush, tier: skirmish, weight: 0, enemies: [echo_wraith, echo_born_mutant]}
