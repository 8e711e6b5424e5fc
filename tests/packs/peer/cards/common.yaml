spite:
  name: Spite
  type: attack
  rarity: common
  cost: 0
  values: {damage: 6}
  effects: [{do: damage, amount: damage}, {do: copy, cards: this, into: discard}]
  upgrade: {damage: 8}

field_repair:
  name: Field Repair
  type: skill
  rarity: common
  cost: 1
  values: {block: 5, whole_hand: 0}
  effects:
    - {do: block, amount: block}
    - {do: upgrade, if: not whole_hand}
    - {do: upgrade, cards: all, if: whole_hand}
  upgrade: {whole_hand: 1}

shield_charge:
  name: Shield Charge
  type: attack
  rarity: common
  cost: 1
  effects: [{do: damage, amount: hero.block}]
  upgrade: {cost: 0}

all_in:
  name: All In
  type: attack
  rarity: common
  cost: 0
  values: {damage: 14}
  requires: count(hand, card.type != attack) == 0
  effects: [{do: damage, amount: damage}]
  upgrade: {damage: 18}

wide_swing:
  name: Wide Swing
  type: attack
  rarity: common
  cost: 1
  values: {damage: 8}
  effects: [{do: damage, amount: damage, to: all_enemies}]
  upgrade: {damage: 11}

trip_line:
  name: Trip Line
  type: attack
  rarity: common
  cost: 2
  values: {damage: 12, turns: 2}
  effects: [{do: damage, amount: damage}, {do: status, status: feeble, amount: turns}]
  upgrade: {damage: 14, turns: 3}

surge:
  name: Surge
  type: skill
  rarity: common
  cost: 0
  values: {might: 2}
  effects: [{do: status, status: might, amount: might}, {do: status, status: ebbing, amount: might, to: self}]
  upgrade: {might: 4}

improvise:
  name: Improvise
  type: skill
  rarity: common
  cost: 1
  effects: [{do: play, cards: top, grant: [exhaust]}]
  upgrade: {cost: 0}

rehearse:
  name: Rehearse
  type: attack
  rarity: common
  cost: 1
  values: {damage: 9}
  effects: [{do: damage, amount: damage}, {do: move, from: discard, into: draw_top}]
  upgrade: {damage: 12}

greatsword:
  name: Greatsword
  type: attack
  rarity: common
  cost: 2
  values: {damage: 14, extra: 2}
  effects: [{do: damage, amount: damage + extra * hero.might}]
  upgrade: {extra: 4}

push_through:
  name: Push Through
  type: attack
  rarity: common
  cost: 1
  values: {block: 5, damage: 5}
  effects: [{do: block, amount: block}, {do: damage, amount: damage}]
  upgrade: {block: 7, damage: 7}

master_cut:
  name: Master Cut
  type: attack
  rarity: common
  cost: 2
  values: {damage: 6, each: 2}
  tags: [cut]
  effects:
    - do: damage
      amount: >-
        damage + each * (1 + count(hand, card.cut) + count(draw_pile, card.cut)
        + count(discard_pile, card.cut and not card.is_this))
  upgrade: {each: 3}

quick_cut:
  name: Quick Cut
  type: attack
  rarity: common
  cost: 1
  values: {damage: 9, cards: 1}
  tags: [cut]
  effects: [{do: damage, amount: damage}, {do: draw, amount: cards}]
  upgrade: {damage: 10, cards: 2}

shake_off:
  name: Shake Off
  type: skill
  rarity: common
  cost: 1
  values: {block: 8, cards: 1}
  effects: [{do: block, amount: block}, {do: draw, amount: cards}]
  upgrade: {block: 11}

ricochet:
  name: Ricochet
  type: attack
  rarity: common
  cost: 1
  values: {damage: 3, hits: 3}
  effects: [{do: damage, amount: damage, times: hits, to: random_enemy}]
  upgrade: {hits: 4}

stomp:
  name: Stomp
  type: attack
  rarity: common
  cost: 1
  values: {damage: 4, turns: 1}
  effects:
    - {do: damage, amount: damage, to: all_enemies}
    - {do: status, status: exposed, amount: turns, to: all_enemies}
  upgrade: {damage: 7}

endure:
  name: Endure
  type: skill
  rarity: common
  cost: 1
  values: {block: 7, chooses: 0}
  effects:
    - {do: block, amount: block}
    - {do: exhaust, cards: random, if: not chooses}
    - {do: exhaust, if: chooses}
  upgrade: {block: 9, chooses: 1}

double_cut:
  name: Double Cut
  type: attack
  rarity: common
  cost: 1
  values: {damage: 5, hits: 2}
  tags: [cut]
  effects: [{do: damage, amount: damage, times: hits}]
  upgrade: {damage: 7}

shout:
  name: Shout
  type: skill
  rarity: common
  cost: 0
  values: {cards: 1}
  keywords: [exhaust]
  effects: [{do: draw, amount: cards}, {do: move, from: hand, into: draw_top}]
  upgrade: {cards: 2}

rough_cut:
  name: Rough Cut
  type: attack
  rarity: common
  cost: 1
  values: {damage: 12}
  tags: [cut]
  effects: [{do: damage, amount: damage}, {do: create, card: gash, into: draw}]
  upgrade: {damage: 17}
