crude_splice:
  name: Crude Splice
  type: skill
  rarity: starter
  class: catalyst
  cost: 0
  values: {block: 2}
  effects:
    - {do: block, amount: block}
    - {do: mutate}
  upgrade: {block: 5}

caustic_jab:
  name: Caustic Jab
  type: attack
  rarity: starter
  class: catalyst
  cost: 1
  values: {damage: 5, corrosion: 3}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: corrosion, amount: corrosion}
  upgrade: {corrosion: 4, damage: 6}

graft_blade:
  name: Graft Blade
  type: attack
  rarity: common
  class: catalyst
  cost: 1
  values: {damage: 8}
  effects:
    - {do: damage, amount: damage}
    - {do: mutate, cards: random}
  upgrade: {damage: 11}

chitin_bloom:
  name: Chitin Bloom
  type: skill
  rarity: common
  class: catalyst
  cost: 1
  values: {block: 7}
  effects:
    - {do: block, amount: block}
    - {do: mutate}
  upgrade: {block: 10}

acid_spray:
  name: Acid Spray
  type: skill
  rarity: common
  class: catalyst
  cost: 1
  values: {corrosion: 4}
  effects:
    - {do: status, status: corrosion, amount: corrosion, to: all_enemies}
  upgrade: {corrosion: 5}

growth_spurt:
  name: Growth Spurt
  type: attack
  rarity: common
  class: catalyst
  cost: 1
  values: {damage: 6, each: 4}
  effects:
    - {do: damage, amount: damage + each * this_turn.mutated}
  upgrade: {each: 6}

culture_sample:
  name: Culture Sample
  type: skill
  rarity: uncommon
  class: catalyst
  cost: 1
  values: {draw: 3}
  effects:
    - {do: draw, amount: draw}
    - {do: mutate}
  upgrade: {cost: 0}

adaptive_hide:
  name: Adaptive Hide
  type: power
  rarity: uncommon
  class: catalyst
  cost: 1
  values: {block: 4}
  triggers:
    - when: card_mutated
      effects:
        - {do: block, amount: block}
  upgrade: {block: 6}

waste_heat:
  name: Waste Heat
  type: attack
  rarity: uncommon
  class: catalyst
  cost: 1
  values: {damage: 5, each: 2}
  effects:
    - {do: damage, amount: damage + each * hero.exhaust_pile}
  upgrade: {each: 3}

runaway_strain:
  name: Runaway Strain
  type: power
  rarity: rare
  class: catalyst
  cost: 1
  values: {draw: 1}
  modifiers: {draw: draw}
  triggers:
    - when: hand_drawn
      effects:
        - {do: mutate, cards: random}
  upgrade: {cost: 0}
