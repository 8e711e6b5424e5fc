siege_echo:
  name: The Siege Echo
  hp: 125
  values: {damage: 4, hits: 3, fracture_period: 2, calm_turns: 8}
  triggers:
    - {when: turn_start, if: turn == calm_turns + 1, effects: [{do: status, status: enraged}]}
  moves:
    - name: Structural Fracture
      if: turn % fracture_period == 0
      effects:
        - {do: damage, amount: damage, times: hits}
        - {do: status, status: structural_fracture}
    - {name: Barrage, effects: [{do: damage, amount: damage, times: hits}]}
  locked: [values.fracture_period, values.calm_turns]

null_arbiter:
  name: The Null Arbiter
  hp: 110
  values: {damage: 8, per_cost: 4, period: 3, heavy: 8, block: 14}
  moves:
    - name: Recalibrated Strike
      if: turn % period == 0
      weight: 1
      effects: [{do: damage, amount: damage + heavy}]
    - name: Recalibrated Guard
      if: turn % period == 0
      weight: 1
      effects: [{do: damage, amount: damage}, {do: block, amount: block}]
    - name: Mirror Attack
      if: last_turn.last_card_type == attack
      effects: [{do: damage, amount: damage}, {do: block, amount: last_turn.last_card_damage}]
    - name: Mirror Skill
      if: last_turn.last_card_type == skill
      effects: [{do: damage, amount: damage + per_cost * last_turn.last_card_cost}]
    - {name: Probe, effects: [{do: damage, amount: damage}]}
  locked: [values.per_cost, values.period]

crucible_incarnate:
  name: The Crucible Incarnate
  hp: 85
  values: {burn: 3, flare_multiplier: 2, period: 3, damage: 4, least_block: 10, most_block: 15}
  triggers:
    - {when: turn_start, if: turn % period != 0, effects: [{do: lose_hp, to: hero, amount: burn}]}
    - when: turn_start
      if: turn % period == 0
      effects: [{do: lose_hp, to: hero, amount: burn * flare_multiplier}, {do: lose_block}]
  moves:
    - name: Temper
      effects:
        - {do: damage, amount: damage}
        - {do: block, amount: "roll(least_block, most_block)"}
  locked: [values.burn, values.flare_multiplier, values.period, values.least_block, values.most_block]

temporal_parasite:
  name: The Temporal Parasite
  hp: 115
  values: {damage: 11, nibble: 6, stolen: 1, spared: 5, period: 3}
  triggers:
    - when: round_end
      if: hero.draw_pile + hero.hand + hero.discard_pile > spared
      effects: [{do: move, cards: random, from: discard, into: archive, amount: stolen}]
  moves:
    - name: Regurgitate
      if: turn % period == 0
      effects: [{do: damage, amount: nibble}, {do: replay}]
    - {name: Gnaw, effects: [{do: damage, amount: damage}]}
  locked: [values.stolen, values.period]

corroded_engine_heart:
  name: The Corroded Engine-Heart
  hp: 135
  values: {damage: 6, period: 4, hits: 3}
  triggers:
    - {when: round_end, effects: [{do: summon, enemy: scrap_drone}]}
  moves:
    - {name: Overdrive, if: turn % period == 0, effects: [{do: damage, amount: damage, times: hits}]}
    - {name: Piston, effects: [{do: damage, amount: damage}]}
  locked: [values.period, values.hits]

scrap_drone:
  name: Scrap Drone
  hp: 4
  minion: true
  targeting: random
  values: {damage: 2}
  triggers:
    - {when: died, effects: [{do: create, card: loose_part}]}
  moves:
    - {name: Spin Up, if: self.age == 1}
    - {name: Shear, effects: [{do: damage, amount: damage}]}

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

# HP and attacks are as met in the first realm on Standard. Quests and difficulties scale both.

echo_born_mutant:
  name: Echo-born Mutant
  hp: 19
  values: {damage: 5, strength: 2}
  moves:
    - {name: Maul, weight: 3, effects: [{do: damage, amount: damage}]}
    - {name: Swell, weight: 1, effects: [{do: status, status: strength, amount: strength}]}

glitch_construct:
  name: Glitch-Construct
  hp: 18
  targeting: construct
  values: {damage: 6, jab: 3, block: 5}
  moves:
    - {name: Misfire, weight: 1, effects: [{do: damage, amount: damage}]}
    - {name: Reboot, weight: 1, effects: [{do: damage, amount: jab}, {do: block, amount: block}]}

shard_addict:
  name: Shard Addict
  hp: 20
  values: {damage: 4, burn: 2, strength: 3}
  moves:
    - name: Dose
      if: turn % 3 == 1
      effects: [{do: lose_hp, amount: burn}, {do: status, status: strength, amount: strength}]
    - {name: Lunge, effects: [{do: damage, amount: damage}]}

echo_wraith:
  name: Echo-Wraith
  hp: 17
  values: {damage: 6, touch: 3, drag: 1}
  moves:
    - {name: Rend, weight: 2, effects: [{do: damage, amount: damage}]}
    - name: Chill
      weight: 1
      effects: [{do: damage, amount: touch}, {do: status, status: drag, amount: drag}]

rust_scavenger:
  name: Rust Scavenger
  hp: 19
  targeting: random
  values: {damage: 3, hits: 2, pry: 4, breach: 1}
  moves:
    - {name: Hack, weight: 2, effects: [{do: damage, amount: damage, times: hits}]}
    - name: Pry
      weight: 1
      effects: [{do: damage, amount: pry}, {do: status, status: breach, amount: breach}]

# Protection rifts

rift_stalker:
  name: Rift Stalker
  hp: 24
  values: {damage: 6}
  moves:
    - {name: Savage, weight: 1, targeting: vip, effects: [{do: damage, amount: damage}]}
    - {name: Pounce, weight: 1, effects: [{do: damage, amount: damage}]}

corruption_vector:
  name: Corruption Vector
  hp: 15
  values: {damage: 4}
  moves:
    - {name: Overwrite, weight: 3, targeting: vip, effects: [{do: damage, amount: damage}]}
    - {name: Spike, weight: 2, effects: [{do: damage, amount: damage}]}

echo_leech:
  name: Echo-Leech
  hp: 15
  targeting: random
  values: {damage: 5}
  moves:
    - name: Siphon
      effects: [{do: damage, amount: damage, save: drunk}, {do: heal, amount: drunk / 2}]

timeline_corrupter:
  name: Timeline Corrupter
  hp: 11
  values: {damage: 4, block: 4}
  moves:
    - {name: Erase, weight: 2, targeting: vip, effects: [{do: damage, amount: damage}]}
    - {name: Smear, weight: 1, effects: [{do: damage, amount: damage}]}
    - {name: Blur, weight: 1, effects: [{do: block, amount: block}]}

magnetised_echo:
  name: Magnetised Echo
  hp: 11
  values: {damage: 4, pulse: 2}
  moves:
    - {name: Crash, weight: 2, targeting: vip, effects: [{do: damage, amount: damage}]}
    - {name: Pulse, weight: 1, effects: [{do: damage, to: all_enemies, amount: pulse}]}
