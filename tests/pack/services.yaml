repair:
  name: Repair
  points: 1
  values: {percent: 10}
  effects: [{do: heal, amount: "max(1, hero.max_hp * percent / 100)"}]
  locked: [points, values.percent]

recalibrate:
  name: Recalibrate
  points: 2
  effects: [{do: upgrade}]
  locked: [points]

defragment:
  name: Defragment
  points: 2
  effects: [{do: remove}]
  locked: [points]

fortify:
  name: Fortify
  faction: valerii
  points: 1
  limit: 1
  values: {block: 10}
  effects: [{do: status, status: fortified, amount: block}]
  locked: [points, values.block]

pre_compute:
  name: Pre-compute
  faction: syntacta
  points: 1
  limit: 1
  values: {energy: 1}
  effects: [{do: status, status: primed, amount: energy}]
  locked: [points, values.energy]

speculate:
  name: Speculate
  faction: aethari
  points: 1
  limit: 1
  values: {hp: 5, gold: 30}
  effects: [{do: lose_hp, amount: hp}, {do: gold, amount: gold}]
  locked: [points, values.hp, values.gold]

record:
  name: Record
  faction: annalis
  points: 1
  limit: 1
  effects: [{do: status, status: recorded}]
  locked: [points]

jury_rig:
  name: Jury-Rig
  faction: salvari
  points: 1
  limit: 1
  effects: [{do: create, card: spare_part}]
  locked: [points]
