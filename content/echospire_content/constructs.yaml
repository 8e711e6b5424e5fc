# Structures stand until something destroys them.

sentry_turret:
  name: Sentry Turret
  hp: 12
  tags: [structure]
  values: {damage: 5}
  effects: [{do: damage, amount: damage}]
  upgrade: {damage: 7, hp: 15}
  locked: [values.damage]

shield_generator:
  name: Shield Generator
  hp: 14
  tags: [structure]
  values: {block: 3}
  effects: [{do: block, amount: block}]
  upgrade: {block: 5, hp: 17}
  locked: [values.block]

blast_wall:
  name: Blast Wall
  hp: 10
  guard: true
  tags: [structure]
  upgrade: {hp: 15}

mortar_nest:
  name: Mortar Nest
  hp: 12
  fires: purge
  tags: [structure]
  values: {damage: 4}
  effects: [{do: damage, to: all_enemies, amount: damage}]
  upgrade: {damage: 7}

field_dynamo:
  name: Field Dynamo
  hp: 3
  fires: purge
  tags: [structure]
  values: {energy: 1, draw: 0, most: 3}
  # It pays next turn and only up to `most`, so that cards which fire it cannot pay for themselves without end.
  effects:
    - {do: status, status: stored_charge, amount: energy, if: hero.stored_charge < most}
    - {do: status, status: forethought, amount: draw}
  upgrade: {draw: 1}

thorn_reredos:
  name: Thorn Reredos
  hp: 10
  guard: true
  tags: [structure]
  values: {damage: 2}
  triggers:
    - {when: attacked, effects: [{do: damage, to: target, amount: damage}]}
  upgrade: {damage: 4}

rail_altar:
  name: Rail Altar
  hp: 16
  slots: 2
  tags: [structure]
  values: {damage: 11, breach: 1}
  effects: [{do: damage, amount: damage}, {do: status, status: breach, amount: breach}]
  upgrade: {damage: 17}

cherub_foundry:
  name: Cherub Foundry
  hp: 10
  tags: [structure]
  effects: [{do: deploy, construct: cherub_drone}]
  upgrade: {hp: 14}

# Drones fire on the turn that they arrive, and lose HP each time.

cherub_drone:
  name: Cherub Drone
  hp: 4
  fires: purge
  tags: [drone]
  values: {damage: 3, wear: 1}
  effects: [{do: damage, amount: damage}, {do: lose_hp, to: self, amount: wear}]
  upgrade: {damage: 5}

thurible_drone:
  name: Thurible Drone
  hp: 4
  fires: purge
  tags: [drone]
  values: {block: 2, wear: 1}
  effects: [{do: block, amount: block}, {do: lose_hp, to: self, amount: wear}]
  upgrade: {block: 4, hp: 5}

martyr_drone:
  name: Martyr Drone
  hp: 2
  fires: purge
  tags: [drone]
  values: {damage: 12, wear: 1}
  effects: [{do: lose_hp, to: self, amount: wear}]
  triggers:
    - {when: died, effects: [{do: damage, to: all_enemies, amount: damage}]}
  upgrade: {damage: 17}
