zealot:
  name: Zealot
  hp: 51
  hp_scaling: roll(48, 54)
  moves:
    - {id: pray, if: turn == 1, effects: [{do: status, status: zeal, amount: 3}]}
    - {id: lash, effects: [{do: damage, amount: 6}]}

# A move that may not come again hands its chance to the others, in shares of their own.
burrower:
  name: Burrower
  hp: 42
  hp_scaling: roll(40, 44)
  moves:
    - &gnash {id: gnash, if: turn == 1, effects: [{do: damage, amount: 11}]}
    - {<<: *gnash, weight: 250, if: not streak.gnash}
    - &coil {id: coil, weight: 300, if: streak.coil < 2, effects: [{do: damage, amount: 7}, {do: block, amount: 5}]}
    - &rear
      id: rear
      weight: 450
      if: not streak.rear
      effects: [{do: status, status: might, amount: 3}, {do: block, amount: 6}]
    - {<<: *coil, weight: 109, if: streak.gnash}
    - {<<: *rear, weight: 141, if: streak.gnash}
    - {<<: *gnash, weight: 187, if: streak.rear}
    - {<<: *coil, weight: 263, if: streak.rear}

red_tick:
  name: Red Tick
  hp: 12
  hp_scaling: roll(10, 15)
  triggers: &tick
    - {when: combat_start, effects: [{do: status, status: stored, amount: "roll(5, 7)"}]}
    - {when: hp_lost, if: event.attack, per: combat, effects: [{do: status, status: bracing, amount: "roll(3, 7)"}]}
  moves:
    - &nip {id: nip, weight: 75, if: streak.nip < 2, effects: [{do: damage, amount: self.stored}]}
    - {id: swell, weight: 25, if: streak.swell < 2, effects: [{do: status, status: might, amount: 3}]}

grey_tick:
  name: Grey Tick
  hp: 14
  hp_scaling: roll(11, 17)
  triggers: *tick
  moves:
    - *nip
    - {id: numb, weight: 25, if: streak.numb < 2, effects: [{do: status, status: feeble, amount: 2}]}

puffball:
  name: Puffball
  hp: 25
  hp_scaling: roll(22, 28)
  triggers:
    - {when: turn_end, effects: [{do: status, status: acting}]}
    # Only a burst in the enemies' own phase is spared that round's decay.
    - when: died
      effects:
        - {do: status, status: exposed, amount: 2, to: hero, if: self.acting}
        - {do: status, status: spores, amount: 2, to: hero, if: not self.acting}
  moves:
    - {id: butt, weight: 60, if: streak.butt < 2, effects: [{do: damage, amount: 6}]}
    - {id: swell, weight: 40, if: not streak.swell, effects: [{do: status, status: might, amount: 3}]}

poacher:
  name: Poacher
  hp: 48
  hp_scaling: roll(46, 50)
  moves:
    - {id: spear, weight: 60, if: streak.spear < 2, effects: [{do: damage, amount: 12}]}
    - {id: hook, weight: 40, if: streak.hook < 2, effects: [{do: damage, amount: 7}, {do: status, status: feeble}]}

trapper:
  name: Trapper
  hp: 48
  hp_scaling: roll(46, 50)
  moves:
    - &spear {id: spear, if: turn == 1, effects: [{do: damage, amount: 13}]}
    - {id: net, weight: 25, effects: [{do: status, status: netted}]}
    - {id: gaff, weight: 75, if: streak.gaff < 2, effects: [{do: damage, amount: 8}, {do: status, status: exposed}]}
    - {<<: *spear, weight: 75, if: streak.gaff >= 2}

cutpurse:
  name: Cutpurse
  hp: 46
  hp_scaling: roll(44, 48)
  triggers: [{when: died, effects: [{do: gold, amount: self.loot}]}]
  moves:
    - id: snatch
      if: turn <= 2
      effects:
        - {do: lose_gold, amount: 15, save: taken}
        - {do: status, status: loot, amount: taken}
        - {do: damage, amount: 10}
    - {id: bolt, if: streak.hide, effects: [{do: flee}]}
    - {id: hide, weight: 1, effects: [{do: block, amount: 6}]}
    - id: pounce
      weight: 1
      if: streak.snatch
      effects:
        - {do: lose_gold, amount: 15, save: taken}
        - {do: status, status: loot, amount: taken}
        - {do: damage, amount: 12}
