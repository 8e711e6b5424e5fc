cross_imp:
  name: Cross Imp
  hp: 22
  hp_scaling: roll(20, 24)
  triggers: [{when: attacked, effects: [{do: status, status: might}]}]
  moves: [{id: claw, effects: [{do: damage, amount: 4}]}]

sly_imp:
  name: Sly Imp
  hp: 12
  hp_scaling: roll(10, 14)
  moves: [{id: jab, effects: [{do: damage, amount: 9}]}]

stout_imp:
  name: Stout Imp
  hp: 15
  hp_scaling: roll(13, 17)
  moves: [{id: thump, effects: [{do: damage, amount: 4}, {do: status, status: feeble}]}]

warden_imp:
  name: Warden Imp
  hp: 13
  hp_scaling: roll(12, 15)
  moves:
    - {id: shove, if: streak.shove, effects: [{do: damage, amount: 6}]}
    - id: cover
      effects:
        - {do: block, amount: 7, to: random_ally}
        - {do: block, amount: 7, if: not allies}
        - {do: intend, move: shove, if: not allies}

hedge_imp:
  name: Hedge Imp
  hp: 23
  hp_scaling: roll(21, 25)
  moves:
    - {id: blast, if: turn % 4 == 3, effects: [{do: damage, amount: 25}]}
    - {id: mutter}
