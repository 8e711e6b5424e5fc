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
  values: {damage: 18}
  effects:
    - {do: damage, amount: damage + hero.discard_pile}
  upgrade: {damage: 22}

dog_eared_page:
  name: Dog-Eared Page
  type: skill
  rarity: common
  faction: annalis
  cost: 1
  values: {block: 11}
  effects:
    - {do: block, amount: block}
    - {do: move, from: discard, into: draw_top, optional: true}
  upgrade: {block: 14}

cross_reference:
  name: Cross-Reference
  type: attack
  rarity: common
  faction: annalis
  cost: 1
  values: {damage: 13}
  effects:
    - {do: damage, amount: damage}
    - {do: recall, only: card.type == skill}
  upgrade: {damage: 16}

cite_precedent:
  name: Cite Precedent
  type: skill
  rarity: uncommon
  faction: annalis
  cost: 1
  keywords: [exhaust]
  values: {block: 6, most: 1}
  effects:
    - {do: block, amount: block}
    - {do: recall, only: card.cost <= most, grant: [free]}
  upgrade: {block: 9}

commit_to_vellum:
  name: Commit to Vellum
  type: skill
  rarity: uncommon
  faction: annalis
  cost: 1
  values: {draw: 3, discarded: 2, block: 6}
  effects:
    - {do: draw, amount: draw}
    - {do: discard, amount: discarded}
    - {do: block, amount: block}
  upgrade: {block: 9}

archive_rampart:
  name: Archive Rampart
  type: skill
  rarity: uncommon
  faction: annalis
  cost: 1
  values: {block: 11, most: 13}
  effects:
    - {do: block, amount: "block + min(hero.discard_pile, most)"}
  upgrade: {block: 14}

second_reading:
  name: Second Reading
  type: skill
  rarity: rare
  faction: annalis
  cost: 1
  keywords: [exhaust]
  values: {cards: 2}
  effects:
    - {do: recall, amount: cards, grant: [free]}
  upgrade: {cards: 3}

living_chronicle:
  name: Living Chronicle
  type: power
  rarity: rare
  faction: annalis
  cost: 1
  triggers:
    - when: hand_drawn
      effects:
        - {do: recall, cards: random, only: card.type != scar, grant: [free]}
  upgrade: {cost: 0}
