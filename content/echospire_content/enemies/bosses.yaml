siege_echo:
  name: The Siege Echo
  hp: 112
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
  hp: 104
  values: {damage: 9, per_cost: 4, period: 3, heavy: 8, block: 14, growth: 1, growth_period: 3}
  triggers:
    - {when: round_end, if: turn % growth_period == 0, effects: [{do: status, status: strength, amount: growth}]}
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
  hp: 96
  values:
    burn: 3
    flare_multiplier: 2
    period: 3
    damage: 5
    least_block: 10
    most_block: 15
    opening_block: 15
    growth: 1
    growth_period: 3
  triggers:
    # It has the least HP of the bosses, and without this could die on the first turn.
    - {when: combat_start, effects: [{do: block, amount: opening_block}]}
    - {when: turn_start, if: turn % period != 0, effects: [{do: lose_hp, to: hero, amount: burn}]}
    - when: turn_start
      if: turn % period == 0
      effects: [{do: lose_hp, to: hero, amount: burn * flare_multiplier}, {do: lose_block}]
    - {when: round_end, if: turn % growth_period == 0, effects: [{do: status, status: strength, amount: growth}]}
  moves:
    - name: Temper
      effects:
        - {do: damage, amount: damage}
        - {do: block, amount: "roll(least_block, most_block)"}
  locked: [values.burn, values.flare_multiplier, values.period, values.least_block, values.most_block]

temporal_parasite:
  name: The Temporal Parasite
  hp: 104
  values: {damage: 10, nibble: 6, stolen: 1, spared: 5, period: 3, growth: 1, quickens_every: 8}
  triggers:
    - when: round_end
      if: hero.draw_pile + hero.hand + hero.discard_pile > spared
      effects: [{do: move, cards: random, from: discard, into: archive, amount: stolen}]
  moves:
    - name: Regurgitate
      if: turn % period == 0
      effects:
        - {do: damage, amount: nibble}
        - {do: replay}
        - {do: status, status: strength, amount: growth + turn / quickens_every}
    - {name: Gnaw, effects: [{do: damage, amount: damage}]}
  locked: [values.stolen, values.period]

corroded_engine_heart:
  name: The Corroded Engine-Heart
  hp: 128
  values: {damage: 6, period: 4, hits: 3, growth: 1, quickens_every: 8}
  triggers:
    - {when: round_end, effects: [{do: summon, enemy: scrap_drone}]}
  moves:
    - name: Overdrive
      if: turn % period == 0
      effects:
        - {do: damage, amount: damage, times: hits}
        - {do: status, status: strength, amount: growth + turn / quickens_every}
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
