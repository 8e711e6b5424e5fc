sentry_turret:
  name: Sentry Turret
  hp: 8
  values: {damage: 5}
  effects: [{do: damage, amount: damage}]
  upgrade: {damage: 7, hp: 10}
  locked: [values.damage]

shield_generator:
  name: Shield Generator
  hp: 10
  values: {block: 3}
  effects: [{do: block, amount: block}]
  upgrade: {block: 5, hp: 12}
  locked: [values.block]

blast_wall:
  name: Blast Wall
  hp: 14
  guard: true
  upgrade: {hp: 20}

mortar_nest:
  name: Mortar Nest
  hp: 10
  fires: purge
  values: {damage: 5}
  effects: [{do: damage, to: all_enemies, amount: damage}]
  upgrade: {damage: 7}

field_dynamo:
  name: Field Dynamo
  hp: 6
  values: {energy: 1, draw: 0}
  effects: [{do: energy, amount: energy}, {do: draw, amount: draw}]
  upgrade: {draw: 1}
