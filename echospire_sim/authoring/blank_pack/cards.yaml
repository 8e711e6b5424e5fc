strike:
  name: Strike
  type: attack
  rarity: starter
  cost: 1
  values: {damage: 6}
  effects: [{do: damage, amount: damage}]
  upgrade: {damage: 9}

guard:
  name: Guard
  type: skill
  rarity: starter
  cost: 1
  values: {block: 5}
  effects: [{do: block, amount: block}]
  upgrade: {block: 8}

flurry:
  name: Flurry
  type: attack
  rarity: common
  cost: 1
  values: {damage: 3, hits: 3}
  effects: [{do: damage, amount: damage, times: hits}]
  upgrade: {hits: 4}

brace:
  name: Brace
  type: skill
  rarity: common
  cost: 1
  values: {block: 7}
  effects: [{do: block, amount: block}, {do: draw}]
  upgrade: {block: 10}

sweep:
  name: Sweep
  type: attack
  rarity: uncommon
  cost: 1
  values: {damage: 8}
  effects: [{do: damage, amount: damage, to: all_enemies}]
  upgrade: {damage: 11}

resolve:
  name: Resolve
  type: power
  rarity: rare
  cost: 1
  values: {might: 2}
  effects: [{do: status, status: might, amount: might}]
  upgrade: {might: 3}
