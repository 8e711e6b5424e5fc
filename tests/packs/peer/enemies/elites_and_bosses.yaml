imp_chief:
  name: Imp Chief
  hp: 84
  hp_scaling: roll(82, 86)
  moves:
    - {id: roar, if: turn == 1, effects: [{do: status, status: provoked, amount: 2}]}
    - {id: club, weight: 33, effects: [{do: damage, amount: 6}, {do: status, status: exposed, amount: 2}]}
    - {id: gore, weight: 67, if: streak.gore < 2, effects: [{do: damage, amount: 14}]}

old_crab:
  name: Old Crab
  hp: 110
  hp_scaling: roll(109, 111)
  triggers:
    - {when: combat_start, effects: [{do: status, status: asleep}, {do: block, amount: 8}]}
    - {when: round_end, if: self.asleep, effects: [{do: block, amount: 8}]}
    - {when: hp_lost, if: self.asleep, effects: [{do: remove_status, status: asleep}]}
  moves:
    - {id: doze, if: turn == 1, effects: [{do: intend, move: doze, if: self.asleep and turn < 3}]}
    - id: sap
      if: streak.pinch >= 2
      effects: [{do: status, status: poise, amount: -1}, {do: status, status: might, amount: -1}]
    - {id: pinch, effects: [{do: damage, amount: 18}]}

obelisk:
  name: Obelisk
  hp: 40
  hp_scaling: roll(38, 42)
  triggers:
    - when: combat_start
      effects: [{do: status, status: ward}, {do: status, status: rank, amount: "count(allies, target.rank) + 1"}]
  moves:
    - {id: hum, if: (turn + self.rank) % 2 == 0, effects: [{do: create, card: dizzy, amount: 2, into: discard}]}
    - {id: ray, effects: [{do: damage, amount: 9}]}

clockwork_bear:
  name: Clockwork Bear
  hp: 240
  triggers:
    - when: combat_start
      effects: [{do: status, status: stored, amount: 30}, {do: status, status: temper, amount: 30}]
    - when: hp_lost
      effects:
        - {do: remove_status, status: temper, amount: event.amount, save: worn}
        - {do: intend, move: curl, if: worn and not self.temper, save: snapped}
        - {do: status, status: bracing, amount: 20, if: snapped and event.attack}
        - {do: block, amount: 20, if: snapped and not event.attack}
    - when: card_started
      if: card.type == attack and self.barbed
      effects: [{do: status, status: pricked, amount: self.barbed, to: hero}]
  moves:
    - {id: swipe, if: streak.wind_up, effects: [{do: damage, amount: 32}]}
    - id: steam
      if: streak.swipe
      effects: [{do: status, status: exposed, amount: 2}, {do: status, status: feeble, amount: 2}]
    - {id: flail, if: streak.steam or streak.uncurl, effects: [{do: damage, amount: 5, times: 4}]}
    - {id: tumble, if: streak.curl, effects: [{do: damage, amount: 9}]}
    - id: uncurl
      if: streak.tumble
      effects:
        - {do: damage, amount: 8, times: 2}
        - {do: remove_status, status: barbed}
        - {do: status, status: stored, amount: 10}
        - {do: status, status: temper, amount: self.stored}
    - {id: curl, if: not self.temper, effects: [{do: status, status: barbed, amount: 3}]}
    - {id: wind_up, effects: [{do: block, amount: 9}]}

candle_wraith:
  name: Candle Wraith
  hp: 250
  moves:
    - {id: kindle, if: turn == 1, effects: [{do: status, status: stored, amount: hero.hp / 12 + 1}]}
    - {id: reckoning, if: turn == 2, effects: [{do: damage, amount: self.stored, times: 6}]}
    # A cycle counts from the first turn, so this one is entered at its third step.
    - cycle:
        - &singe
          id: singe
          effects:
            - {do: damage, amount: 6}
            - {do: create, card: cinder, into: discard, if: turn < 10}
            - {do: create, card: hot_cinder, into: discard, if: turn >= 10}
        - {id: blaze, effects: [{do: damage, amount: 2, times: 6}]}
        - *singe
        - &lunge {id: lunge, effects: [{do: damage, amount: 5, times: 2}]}
        - *singe
        - {id: flare, effects: [{do: block, amount: 12}, {do: status, status: might, amount: 2}]}
        - *lunge
