warped_sentinel:
  name: Warped Sentinel
  hp: 32
  values: {damage: 6, drain: 3, period: 2, growth: 1, growth_period: 4}
  triggers:
    - {when: round_end, if: turn % growth_period == 0, effects: [{do: status, status: strength, amount: growth}]}
  moves:
    - name: Stasis Drain
      if: turn % period == 0
      effects:
        - {do: lose_block, to: hero, amount: drain, save: taken}
        - {do: block, amount: taken}
        - {do: damage, amount: damage}
    - {name: Halberd, effects: [{do: damage, amount: damage}]}
  locked: [values.drain, values.period]

fractured_compiler:
  name: Fractured Compiler
  hp: 66
  values: {period: 2, damage: 14, block: 10, strength: 1}
  moves:
    - name: Execute
      if: (turn - 1) / period % 2 == 0
      effects: [{do: damage, amount: damage}]
    - name: Recompile
      effects: [{do: block, amount: block}, {do: status, status: strength, amount: strength}]
  locked: [values.period]

void_distiller:
  name: Void Distiller
  hp: 29
  tags: [distiller]
  values: {damage: 7, splash: 4, breach: 1, heal: 5, growth: 1, growth_period: 4}
  triggers:
    - {when: round_end, effects: [{do: heal, to: allies, tag: distiller, amount: heal}]}
    - {when: round_end, if: turn % growth_period == 0, effects: [{do: status, status: strength, amount: growth}]}
  moves:
    - {name: Scald, weight: 2, effects: [{do: damage, amount: damage}]}
    - name: Solvent
      weight: 1
      effects: [{do: damage, amount: splash}, {do: status, status: breach, amount: breach}]
  locked: [values.heal]

temporal_scribe:
  name: Temporal Scribe
  hp: 62
  values: {damage: 11, quill: 4, strokes: 3, block: 7, growth: 1, growth_period: 4}
  triggers:
    - when: turn_start
      effects:
        - {do: status, status: past_tense, if: turn % 3 == 1}
        - {do: status, status: present_tense, if: turn % 3 == 2}
        - {do: status, status: future_tense, if: turn % 3 == 0}
    - {when: round_end, if: turn % growth_period == 0, effects: [{do: status, status: strength, amount: growth}]}
  moves:
    - name: Redact
      if: self.past_tense
      effects: [{do: damage, amount: quill}, {do: block, amount: block}]
    - {name: Dictate, if: self.present_tense, effects: [{do: damage, amount: quill, times: strokes}]}
    - {name: Foretell, effects: [{do: damage, amount: damage}]}

dampener_sentry:
  name: Dampener Sentry
  hp: 22
  tags: [sentry]
  values: {damage: 6}
  moves:
    - {name: Volley, effects: [{do: damage, amount: damage}]}

shield_drone:
  name: Shield Drone
  hp: 16
  values: {block: 5, growth: 1, growth_period: 4}
  triggers:
    - when: round_end
      if: turn % growth_period == 0
      effects: [{do: status, status: strength, to: allies, tag: sentry, amount: growth}]
  moves:
    - {name: Project, effects: [{do: block, to: allies, tag: sentry, amount: block}]}

praetor_of_the_last_gate:
  name: Praetor of the Last Gate
  hp: 60
  values: {damage: 10, verdict: 16, block: 10, thorns: 3, growth: 2}
  moves:
    - cycle:
        - {name: Challenge, effects: [{do: damage, amount: damage}]}
        - name: Close the Gate
          effects:
            - {do: block, amount: block}
            - {do: status, status: spiked_gate, amount: thorns}
            - {do: status, status: strength, amount: growth}
        - name: Sally
          effects: [{do: damage, amount: verdict}, {do: remove_status, status: spiked_gate}]

repossessor:
  name: The Repossessor
  hp: 65
  values: {damage: 12, fee: 8, theft: 20, baton: 4, hits: 3, growth: 1}
  moves:
    - cycle:
        - name: Distrain
          effects:
            - {do: damage, amount: fee}
            - {do: status, status: stolen_purse, amount: "min(theft, hero.gold)"}
            - {do: lose_gold, amount: theft}
        - {name: Late Fees, effects: [{do: damage, amount: baton, times: hits}]}
        - name: Final Notice
          effects: [{do: damage, amount: damage}, {do: status, status: strength, amount: growth}]

choir_of_one:
  name: The Choir of One
  flavor: Every life she might have led, singing at once.
  hp: 49
  values: {damage: 7, chord: 8, per_voice: 2, voices: 2, growth: 1}
  moves:
    - name: Call a Voice
      if: turn % 2 == 1 and allies < voices
      effects: [{do: damage, amount: damage}, {do: summon, enemy: stray_voice}]
    - name: Crescendo
      effects:
        - {do: damage, to: all_enemies, amount: chord + per_voice * allies}
        - {do: status, status: strength, amount: growth}

stray_voice:
  name: Stray Voice
  hp: 7
  minion: true
  targeting: random
  values: {damage: 2}
  moves:
    - {name: Descant, effects: [{do: damage, amount: damage}]}
