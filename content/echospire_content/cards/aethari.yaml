gilded_lancet:
  name: Gilded Lancet
  type: attack
  rarity: starter
  faction: aethari
  cost: 0
  keywords: [retain]
  values: {burn: 1, damage: 8}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: damage, amount: damage}
  upgrade: {damage: 11}

dividend:
  name: Dividend
  type: skill
  rarity: starter
  faction: aethari
  cost: 1
  keywords: [exhaust]
  values: {block: 6, heal: 5}
  effects:
    - {do: block, amount: block}
    - {do: heal, amount: heal}
  upgrade: {heal: 8}

searing_transaction:
  name: Searing Transaction
  type: attack
  rarity: common
  faction: aethari
  cost: 1
  values: {burn: 3, damage: 15}
  effects:
    - {do: lose_hp, to: self, amount: burn}
    - {do: damage, amount: damage}
  upgrade: {damage: 20}
  locked: [values.burn, values.damage]

shard_draught:
  name: Shard Draught
  type: skill
  rarity: common
  faction: aethari
  cost: 0
  values: {burn: 1, kindle: 39, draw: 1, within: 3}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: status, status: kindle, amount: kindle}
    - {do: draw, amount: draw, if: this_turn.cards <= within}
  upgrade: {kindle: 79}

collect_the_debt:
  name: Collect the Debt
  type: attack
  rarity: common
  faction: aethari
  cost: 1
  keywords: [exhaust]
  values: {damage: 10, heal: 3}
  effects:
    - {do: damage, amount: damage}
    - {do: heal, amount: heal}
  upgrade: {damage: 13, heal: 5}

blood_surety:
  name: Blood Surety
  type: skill
  rarity: common
  faction: aethari
  cost: 1
  values: {burn: 1, block: 12, kindle: 50}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: block, amount: block}
    - {do: status, status: kindle, amount: kindle}
  upgrade: {block: 15, kindle: 60}

volatile_investment:
  name: Volatile Investment
  type: attack
  rarity: uncommon
  faction: aethari
  cost: 1
  values: {damage: 10, bloodied: 18}
  effects:
    - {do: damage, amount: damage, if: this_turn.hp_lost == 0}
    - {do: damage, amount: bloodied, if: this_turn.hp_lost > 0}
  upgrade: {damage: 14, bloodied: 24}
  locked: [values.damage, values.bloodied]

crimson_advance:
  name: Crimson Advance
  type: skill
  rarity: uncommon
  faction: aethari
  cost: 0
  keywords: [exhaust]
  values: {burn: 3, energy: 2, draw: 1}
  effects:
    - {do: lose_hp, amount: burn}
    - {do: energy, amount: energy}
    - {do: draw, amount: draw}
  upgrade: {draw: 2}

profit_margin:
  name: Profit Margin
  type: power
  rarity: rare
  faction: aethari
  cost: 0
  values: {damage: 4}
  triggers:
    - when: hp_lost
      if: event.from_card
      effects:
        - {do: damage, to: random_enemy, amount: damage}
  upgrade: {damage: 6}
  locked: [values.damage]

golden_annuity:
  name: Golden Annuity
  type: power
  rarity: rare
  faction: aethari
  cost: 1
  values: {kindle: 25, heal: 5}
  triggers:
    - when: turn_start
      effects:
        - {do: status, status: kindle, amount: kindle}
    - when: combat_won
      effects:
        - {do: heal, amount: heal}
  upgrade: {kindle: 40, heal: 7}
