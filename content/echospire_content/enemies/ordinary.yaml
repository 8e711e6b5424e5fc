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
  values: {damage: 6, jab: 3, block: 5, growth: 1, growth_period: 3}
  triggers:
    - {when: round_end, if: turn % growth_period == 0, effects: [{do: status, status: strength, amount: growth}]}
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
  hp: 22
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
  values: {damage: 5, growth: 1, growth_period: 3}
  triggers:
    - {when: round_end, if: turn % growth_period == 0, effects: [{do: status, status: strength, amount: growth}]}
  moves:
    - name: Siphon
      effects: [{do: damage, amount: damage, save: drunk}, {do: heal, amount: drunk / 2}]

timeline_corrupter:
  name: Timeline Corrupter
  hp: 11
  values: {damage: 4, block: 4, growth: 1, growth_period: 3}
  triggers:
    - {when: round_end, if: turn % growth_period == 0, effects: [{do: status, status: strength, amount: growth}]}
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
