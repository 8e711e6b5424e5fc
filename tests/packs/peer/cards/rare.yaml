rampart:
  name: Rampart
  type: power
  rarity: rare
  cost: 3
  modifiers: {block_kept: rules.max_block}
  upgrade: {cost: 2}

abandon:
  name: Abandon
  type: power
  rarity: rare
  cost: 0
  values: {turns: 2}
  modifiers: {energy: 1}
  effects: [{do: status, status: exposed, amount: turns, to: self}]
  upgrade: {turns: 1}

maul:
  name: Maul
  type: attack
  rarity: rare
  cost: 3
  values: {damage: 32}
  effects: [{do: damage, amount: damage}]
  upgrade: {damage: 42}

no_rest:
  name: No Rest
  type: power
  rarity: rare
  cost: 0
  effects: [{do: status, status: restless}]
  upgrade: {keywords: [innate]}

spendthrift:
  name: Spendthrift
  type: power
  rarity: rare
  cost: 3
  modifiers: [{of: cost, set: 0, if: card.type == skill}]
  triggers:
    - {when: card_started, if: card.type == skill, effects: [{do: modify, cards: it, grant: [exhaust]}]}
  upgrade: {cost: 2}

rising_tide:
  name: Rising Tide
  type: power
  rarity: rare
  cost: 3
  values: {might: 2}
  triggers: [{when: hand_drawn, effects: [{do: status, status: might, amount: might}]}]
  upgrade: {might: 3}

encore:
  name: Encore
  type: skill
  rarity: rare
  cost: 1
  values: {plays: 1}
  effects: [{do: status, status: echoing, amount: plays}]
  upgrade: {plays: 2}

unearth:
  name: Unearth
  type: skill
  rarity: rare
  cost: 1
  keywords: [exhaust]
  tags: [digging]
  effects: [{do: move, from: exhaust, into: hand, only: not card.digging}]
  upgrade: {cost: 0}

devour:
  name: Devour
  type: attack
  rarity: rare
  cost: 1
  values: {damage: 10, growth: 3}
  keywords: [exhaust]
  tags: [healing]
  effects: [{do: damage, amount: damage}, {do: max_hp, amount: growth, if: target.hp == 0}]
  upgrade: {damage: 12, growth: 4}

bonfire:
  name: Bonfire
  type: attack
  rarity: rare
  cost: 2
  values: {damage: 7}
  keywords: [exhaust]
  effects: [{do: exhaust, cards: all, save: burnt}, {do: damage, amount: damage, times: burnt}]
  upgrade: {damage: 10}

wildfire:
  name: Wildfire
  type: attack
  rarity: rare
  cost: 2
  values: {damage: 21}
  effects: [{do: damage, amount: damage, to: all_enemies}, {do: create, card: cinder, into: discard}]
  upgrade: {damage: 28}

fortress:
  name: Fortress
  type: skill
  rarity: rare
  cost: 2
  values: {block: 30}
  keywords: [exhaust]
  effects: [{do: block, amount: block}]
  upgrade: {block: 40}

battering_ram:
  name: Battering Ram
  type: power
  rarity: rare
  cost: 2
  values: {damage: 5}
  effects: [{do: status, status: ramming, amount: damage}]
  upgrade: {damage: 7}

redouble:
  name: Redouble
  type: skill
  rarity: rare
  cost: 1
  keywords: [exhaust]
  effects: [{do: status, status: might, amount: hero.might, to: self}]
  upgrade: {keywords: []}

tribute:
  name: Tribute
  type: skill
  rarity: rare
  cost: 0
  values: {blood: 6, energy: 2, cards: 3}
  keywords: [exhaust]
  effects: [{do: lose_hp, amount: blood}, {do: energy, amount: energy}, {do: draw, amount: cards}]
  upgrade: {cards: 5}

harvest:
  name: Harvest
  type: attack
  rarity: rare
  cost: 2
  values: {damage: 4}
  keywords: [exhaust]
  tags: [healing]
  effects: [{do: damage, amount: damage, to: all_enemies, save: reaped}, {do: heal, amount: reaped}]
  upgrade: {damage: 5}
