# One ends each campaign. They are written at first-realm strength, like every enemy.

unmaking_tide:
  name: The Unmaking Tide
  flavor: It rises on every drop of blood, and ebbs before a line that holds.
  hp: 155
  values: {damage: 9, spray: 3, hits: 3, wave: 11, per_surge: 2, surge: 1, growth: 1}
  triggers:
    - when: turn_start
      if: turn > 1
      effects:
        - {do: status, status: high_water, amount: surge, if: last_turn.hp_lost > 0}
        - {do: status, status: low_water, if: last_turn.hp_lost == 0}
  moves:
    - cycle:
        - {name: Undertow, effects: [{do: damage, amount: damage}]}
        - {name: Spindrift, effects: [{do: damage, amount: spray, times: hits}]}
        - name: Breaker
          effects:
            - {do: damage, to: all_enemies, amount: wave + per_surge * self.high_water}
            - {do: status, status: strength, amount: growth}

halting_problem:
  name: The Halting Problem
  flavor: Each turn it asks for a proof of an exact length. Any other answer makes it stronger.
  hp: 150
  values: {damage: 11, step: 4, hits: 2, noise: 1, shortest: 2, lengths: 3, refuted: 12, growth: 1}
  triggers:
    - when: turn_start
      effects:
        - {do: remove_status, status: proof_length}
        - {do: status, status: proof_length, amount: shortest + turn % lengths}
    - {when: turn_end, if: this_turn.cards == self.proof_length, effects: [{do: lose_hp, amount: refuted}]}
    - when: round_end
      if: this_turn.cards != self.proof_length
      effects: [{do: status, status: strength, amount: growth}]
  moves:
    - cycle:
        - {name: Contradict, effects: [{do: damage, amount: damage}]}
        - name: Recurse
          effects:
            - {do: damage, amount: step, times: hits}
            - {do: create, card: line_noise, into: draw, amount: noise}

sovereign_creditor:
  name: The Sovereign Creditor
  flavor: The richer you are, the deeper you cut it. That is why it is always collecting.
  hp: 150
  values:
    damage: 10
    coin: 3
    hits: 3
    call: 8
    default: 18
    payment: 40
    growth: 1
    gold_per_percent: 5
    most_percent: 40
  triggers:
    - when: turn_start
      effects: [{do: status, status: outbid, amount: "min(most_percent, hero.gold / gold_per_percent)"}]
  moves:
    - name: Margin Call
      if: turn % 3 == 0 and hero.gold >= payment
      effects: [{do: damage, amount: call}, {do: lose_gold, amount: payment}]
    - {name: Foreclose, if: turn % 3 == 0, effects: [{do: damage, amount: default}]}
    - name: Compound Interest
      if: turn % 3 == 2
      effects: [{do: damage, amount: coin, times: hits}, {do: status, status: strength, amount: growth}]
    - {name: Levy, effects: [{do: damage, amount: damage}]}

olar_apocryphal:
  name: Olar Apocryphal
  flavor: The First Scribe of a history that never was. Each witness he calls makes him harder to deny.
  hp: 140
  values: {damage: 11, quote: 6, witnesses: 2, growth: 1}
  triggers:
    - {when: turn_start, if: allies > 0, effects: [{do: status, status: corroborated, amount: allies}]}
    - {when: enemy_died, effects: [{do: remove_status, status: corroborated, amount: 1}]}
  moves:
    - cycle:
        - name: Call Witnesses
          effects:
            - {do: summon, enemy: false_witness, times: "max(0, witnesses - allies)"}
            - {do: status, status: strength, amount: growth}
        - {name: Anathema, effects: [{do: damage, amount: damage}]}
        - {name: Misquote, effects: [{do: damage, amount: quote}, {do: replay, from: discard}]}
        - {name: Last Word, effects: [{do: damage, amount: damage}]}

false_witness:
  name: False Witness
  hp: 6
  minion: true
  values: {damage: 2}
  moves:
    - {name: Perjure, effects: [{do: damage, amount: damage}]}

prime_deviation:
  name: The Prime Deviation
  flavor: Four commands, still running. Every part you spend on the engine undoes a little of them.
  hp: 160
  values: {damage: 9, block: 10, noise: 2, venom: 2, tear: 5, hits: 3, growth: 2, patch: 4, patches: 3, parts: 1}
  triggers:
    - when: card_exhausted
      if: card.type != scar and this_turn.exhausted <= patches
      effects: [{do: lose_hp, amount: patch}]
    - {when: hand_drawn, if: turn % 2 == 0, effects: [{do: create, card: loose_part, amount: parts}]}
  moves:
    - cycle:
        - {name: Stasis Lock, effects: [{do: damage, amount: damage}, {do: block, amount: block}]}
        - name: Deep Sync
          effects: [{do: damage, amount: damage}, {do: create, card: line_noise, into: draw, amount: noise}]
        - name: Distillation
          effects: [{do: damage, amount: damage}, {do: status, status: vitriol, amount: venom}]
        - name: Extraction
          effects: [{do: damage, amount: tear, times: hits}, {do: status, status: strength, amount: growth}]
