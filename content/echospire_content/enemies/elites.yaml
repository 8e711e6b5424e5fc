warped_sentinel:
  name: Warped Sentinel
  hp: 32
  values: {damage: 6, drain: 3, period: 2}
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
  values: {damage: 7, splash: 4, breach: 1, heal: 5}
  triggers:
    - {when: round_end, effects: [{do: heal, to: allies, tag: distiller, amount: heal}]}
  moves:
    - {name: Scald, weight: 2, effects: [{do: damage, amount: damage}]}
    - name: Solvent
      weight: 1
      effects: [{do: damage, amount: splash}, {do: status, status: breach, amount: breach}]
  locked: [values.heal]

temporal_scribe:
  name: Temporal Scribe
  hp: 62
  values: {damage: 11, quill: 4, strokes: 3, block: 7}
  triggers:
    - when: turn_start
      effects:
        - {do: status, status: past_tense, if: turn % 3 == 1}
        - {do: status, status: present_tense, if: turn % 3 == 2}
        - {do: status, status: future_tense, if: turn % 3 == 0}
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
  values: {block: 5}
  moves:
    - {name: Project, effects: [{do: block, to: allies, tag: sentry, amount: block}]}
