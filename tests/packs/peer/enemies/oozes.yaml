small_sour_ooze:
  name: Small Sour Ooze
  hp: 10
  hp_scaling: roll(8, 12)
  moves:
    - {id: slap, weight: 1, if: not streak.slap, effects: [{do: damage, amount: 3}]}
    - {id: drool, weight: 1, if: not streak.drool, effects: [{do: status, status: feeble}]}

sour_ooze:
  name: Sour Ooze
  hp: 30
  hp_scaling: roll(28, 32)
  moves:
    - &spit
      id: spit
      weight: 30
      if: streak.spit < 2
      effects: [{do: damage, amount: 7}, {do: create, card: muck, into: discard}]
    - &slap {id: slap, weight: 40, if: not streak.slap, effects: [{do: damage, amount: 10}]}
    - &drool {id: drool, weight: 30, if: streak.drool < 2, effects: [{do: status, status: feeble}]}
    - {<<: *slap, weight: 15, if: streak.spit >= 2}
    - {<<: *drool, weight: 15, if: streak.spit >= 2}
    - {<<: *spit, weight: 16, if: streak.slap}
    - {<<: *drool, weight: 24, if: streak.slap}
    - {<<: *spit, weight: 12, if: streak.drool >= 2}
    - {<<: *slap, weight: 18, if: streak.drool >= 2}

large_sour_ooze:
  name: Large Sour Ooze
  hp: 67
  hp_scaling: roll(65, 69)
  triggers: &divides
    - {when: hp_lost, if: 2 * self.hp <= self.max_hp, effects: [{do: intend, move: divide}]}
  moves:
    - id: divide
      if: 2 * self.hp <= self.max_hp
      effects: [{do: summon, enemy: sour_ooze, hp: self.hp, times: 2}, {do: flee}]
    - &large_spit
      id: spit
      weight: 30
      if: streak.spit < 2
      effects: [{do: damage, amount: 11}, {do: create, card: muck, amount: 2, into: discard}]
    - &large_slap {id: slap, weight: 40, if: not streak.slap, effects: [{do: damage, amount: 16}]}
    - &large_drool {id: drool, weight: 30, if: streak.drool < 2, effects: [{do: status, status: feeble, amount: 2}]}
    - {<<: *large_slap, weight: 15, if: streak.spit >= 2}
    - {<<: *large_drool, weight: 15, if: streak.spit >= 2}
    - {<<: *large_spit, weight: 16, if: streak.slap}
    - {<<: *large_drool, weight: 24, if: streak.slap}
    - {<<: *large_spit, weight: 12, if: streak.drool >= 2}
    - {<<: *large_slap, weight: 18, if: streak.drool >= 2}

small_tar_ooze:
  name: Small Tar Ooze
  hp: 12
  hp_scaling: roll(10, 14)
  moves: [{id: slap, effects: [{do: damage, amount: 5}]}]

tar_ooze:
  name: Tar Ooze
  hp: 30
  hp_scaling: roll(28, 32)
  moves:
    - id: splash
      weight: 30
      if: streak.splash < 2
      effects: [{do: damage, amount: 8}, {do: create, card: muck, into: discard}]
    - {id: cling, weight: 70, if: streak.cling < 2, effects: [{do: status, status: brittle}]}

large_tar_ooze:
  name: Large Tar Ooze
  hp: 67
  hp_scaling: roll(64, 70)
  triggers: *divides
  moves:
    - id: divide
      if: 2 * self.hp <= self.max_hp
      effects: [{do: summon, enemy: tar_ooze, hp: self.hp, times: 2}, {do: flee}]
    - id: splash
      weight: 30
      if: streak.splash < 2
      effects: [{do: damage, amount: 16}, {do: create, card: muck, amount: 2, into: discard}]
    - {id: cling, weight: 70, if: streak.cling < 2, effects: [{do: status, status: brittle, amount: 2}]}

mother_ooze:
  name: Mother Ooze
  hp: 140
  triggers: *divides
  moves:
    - id: divide
      if: 2 * self.hp <= self.max_hp
      effects:
        - {do: summon, enemy: large_tar_ooze, hp: self.hp}
        - {do: summon, enemy: large_sour_ooze, hp: self.hp}
        - {do: flee}
    - cycle:
        - {id: spray, effects: [{do: create, card: muck, amount: 3, into: discard}]}
        - {id: loom}
        - {id: crush, effects: [{do: damage, amount: 35}]}
