# Each is a small, visible cost. Some give something back.

crushing_gravity:
  name: Crushing Gravity
  values: {drag: 1}
  triggers:
    - {when: combat_start, effects: [{do: status, status: drag, to: hero, amount: drag}]}

stasis_haze:
  name: Stasis Haze
  values: {enemy_block: 5, block: 3}
  triggers:
    - when: combat_start
      effects: [{do: block, to: all_enemies, amount: enemy_block}, {do: block, amount: block}]

lockdown_sirens:
  name: Lockdown Sirens
  values: {period: 3, strength: 1}
  triggers:
    - when: turn_start
      if: turn % period == 0
      effects: [{do: status, status: strength, to: all_enemies, amount: strength}]

signal_snow:
  name: Signal Snow
  values: {cards: 2}
  triggers:
    - {when: combat_start, effects: [{do: create, card: line_noise, into: draw, amount: cards}]}

clock_skew:
  name: Clock Skew
  values: {cards: 1, late_turn: 3, energy: 1}
  triggers:
    - {when: combat_start, effects: [{do: status, status: browned_out, to: hero, amount: cards}]}
    - {when: turn_start, if: turn == late_turn, effects: [{do: energy, amount: energy}]}

thin_reality:
  name: Thin Reality
  values: {dealt_percent: 10, taken_percent: 20}
  modifiers: {damage_percent: dealt_percent, damage_taken_percent: taken_percent}

shard_fumes:
  name: Shard Fumes
  values: {burn: 2, gold: 5}
  triggers:
    - {when: combat_start, effects: [{do: lose_hp, amount: "min(burn, hero.hp - 1)"}]}
    - {when: combat_won, effects: [{do: gold, amount: gold}]}

toll_gates:
  name: Toll Gates
  values: {toll: 6}
  triggers:
    - {when: combat_start, effects: [{do: lose_gold, amount: toll}]}

falling_ash:
  name: Falling Ash
  values: {burn: 2}
  triggers:
    - {when: shuffled, limit: 1, per: turn, effects: [{do: damage, to: hero, amount: burn}]}

restless_dead:
  name: Restless Dead
  values: {strength: 1, block: 2}
  triggers:
    - when: enemy_died
      limit: 2
      per: combat
      effects: [{do: status, status: strength, to: all_enemies, amount: strength}, {do: block, amount: block}]

steam_leaks:
  name: Steam Leaks
  values: {period: 3, damage: 4, enemy_damage: 2}
  triggers:
    - when: turn_end
      if: turn % period == 0
      effects: [{do: damage, to: hero, amount: damage}, {do: damage, to: all_enemies, amount: enemy_damage}]

tar_seep:
  name: Tar Seep
  values: {cards: 1}
  triggers:
    - {when: combat_start, effects: [{do: create, card: sump_tar, into: draw_top, amount: cards}]}
