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
