marginal_note:
  name: Marginal Note
  type: skill
  rarity: starter
  faction: annalis
  cost: 0
  values: {block: 4}
  effects:
    - {do: block, amount: block}
  upgrade: {block: 6}

weight_of_record:
  name: Weight of Record
  type: attack
  rarity: common
  faction: annalis
  cost: 1
  values: {damage: 5}
  effects:
    - {do: damage, amount: damage + hero.discard_pile}
  upgrade: {damage: 9}

cite_precedent:
  name: Cite Precedent
  type: skill
  rarity: uncommon
  faction: annalis
  cost: 1
  keywords: [exhaust]
  values: {block: 6}
  effects:
    - {do: block, amount: block}
    - {do: recall, cost: -1}
  upgrade: {block: 9}
