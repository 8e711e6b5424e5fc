first_principles:
  name: First Principles
  type: attack
  rarity: starter
  faction: syntacta
  cost: 1
  values: {damage: 8, draw: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: draw, amount: draw}
  upgrade: {damage: 11}

calculated_strike:
  name: Calculated Strike
  type: attack
  rarity: common
  faction: syntacta
  cost: 1
  values: {damage: 8, exact: 14, place: 3}
  effects:
    - {do: damage, amount: damage, if: this_turn.cards != place}
    - {do: damage, amount: exact, if: this_turn.cards == place}
  upgrade: {damage: 11, exact: 18}
  locked: [values.damage, values.exact, values.place]

prune_branches:
  name: Prune Branches
  type: skill
  rarity: common
  faction: syntacta
  cost: 1
  values: {block: 11, scan: 3}
  effects:
    - {do: block, amount: block}
    - {do: scan, amount: scan}
  upgrade: {block: 14}

lemma_lance:
  name: Lemma Lance
  type: attack
  rarity: common
  faction: syntacta
  cost: 1
  values: {scan: 3, damage: 14, each: 3}
  effects:
    - {do: scan, amount: scan, save: pruned}
    - {do: damage, amount: damage + each * pruned}
  upgrade: {damage: 17}

predictive_model:
  name: Predictive Model
  type: skill
  rarity: uncommon
  faction: syntacta
  cost: 0
  values: {seen: 3, draw: 0, within: 4}
  effects:
    - {do: reorder, amount: seen}
    - {do: draw, amount: draw, if: this_turn.cards <= within}
  upgrade: {draw: 1}
  locked: [values.seen]

read_ahead:
  name: Read Ahead
  type: skill
  rarity: uncommon
  faction: syntacta
  cost: 1
  values: {scan: 4, draw: 3}
  effects:
    - {do: scan, amount: scan}
    - {do: draw, amount: draw}
  upgrade: {draw: 4}

standing_theorem:
  name: Standing Theorem
  type: power
  rarity: uncommon
  faction: syntacta
  cost: 1
  values: {scan: 2, block: 4}
  triggers:
    - when: turn_start
      effects:
        - {do: scan, amount: scan}
        - {do: block, amount: block}
  upgrade: {scan: 3, block: 5}

recursive_loop:
  name: Recursive Loop
  type: power
  rarity: rare
  faction: syntacta
  cost: 1
  values: {free: 0, draw: 1}
  triggers:
    - when: card_drawn
      if: card.cost == free
      effects:
        - {do: draw, amount: draw}
  upgrade: {cost: 0}
  locked: [values.free, values.draw]

closing_proof:
  name: Closing Proof
  type: skill
  rarity: rare
  faction: syntacta
  cost: 1
  keywords: [exhaust]
  values: {seen: 6}
  effects:
    - {do: move, from: draw, look: seen, into: hand, grant: [free]}
    - {do: draw}
  upgrade: {cost: 0}
