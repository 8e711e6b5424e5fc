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

# Met only on campaign missions.

anchor_planting:
  name: The Anchor Planting
  tier: protection
  weight: 0
  enemies: [breach_sapper, breach_sapper, echo_born_mutant]
  vip: {name: Aegis Anchor, hp: 34}
  turns: 5
  values: {damage: 10}
  penalty: [{do: lose_hp, amount: damage}, {do: create, card: failed_watch}]

source_upload:
  name: The Source Upload
  tier: protection
  weight: 0
  enemies: [corruption_vector, corruption_vector, noise_emitter]
  vip: {name: Uplink Mast, hp: 28}
  turns: 5
  values: {damage: 10}
  penalty: [{do: lose_hp, amount: damage}, {do: create, card: data_corruption}]

nexus_tap:
  name: The Nexus Tap
  tier: protection
  weight: 0
  enemies: [breach_sapper, echo_leech, gilt_cutpurse]
  vip: {name: Nexus Siphon, hp: 26}
  turns: 5
  values: {damage: 10}
  penalty: [{do: lose_hp, amount: damage}, {do: create, card: bad_investment}]

axiom_reading:
  name: The Axiom Reading
  tier: protection
  weight: 0
  enemies: [timeline_corrupter, timeline_corrupter, breach_sapper, index_moth]
  vip: {name: Axiom Lectern, hp: 32}
  turns: 5
  values: {damage: 10}
  penalty: [{do: lose_hp, amount: damage}, {do: create, card: false_memory}]

final_patch:
  name: The Final Patch
  tier: protection
  weight: 0
  enemies: [magnetised_echo, magnetised_echo, breach_sapper, tether_gnat]
  vip: {name: Patch Rig, hp: 34}
  turns: 5
  values: {damage: 10}
  penalty: [{do: lose_hp, amount: damage}, {do: create, card: structural_guilt}]
