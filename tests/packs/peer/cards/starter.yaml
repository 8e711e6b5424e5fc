cut:
  name: Cut
  type: attack
  rarity: starter
  cost: 1
  values: {damage: 6}
  tags: [cut]
  effects: [{do: damage, amount: damage}]
  upgrade: {damage: 9}

parry:
  name: Parry
  type: skill
  rarity: starter
  cost: 1
  values: {block: 5}
  effects: [{do: block, amount: block}]
  upgrade: {block: 8}

stagger:
  name: Stagger
  type: attack
  rarity: starter
  cost: 2
  values: {damage: 8, turns: 2}
  effects: [{do: damage, amount: damage}, {do: status, status: exposed, amount: turns}]
  upgrade: {damage: 10, turns: 3}
