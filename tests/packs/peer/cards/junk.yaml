gash: {name: Gash, type: junk, rarity: special, cost: 0, keywords: [unplayable]}
dizzy: {name: Dizzy, type: junk, rarity: special, cost: 0, keywords: [unplayable, fleeting]}
muck: {name: Muck, type: junk, rarity: special, cost: 1, keywords: [exhaust]}
cinder: {name: Cinder, type: junk, rarity: special, cost: 0, keywords: [unplayable, searing]}

hot_cinder:
  name: Hot Cinder
  type: junk
  rarity: special
  cost: 0
  keywords: [unplayable]
  triggers: [{when: turn_end, in: hand, effects: [{do: damage, amount: 4, to: self}]}]
