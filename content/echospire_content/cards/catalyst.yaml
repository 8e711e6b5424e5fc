# Starters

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

# Splicers: mutate often, and be paid for each mutation.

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
  values: {block: 2, each: 2}
  effects:
    - {do: mutate}
    - {do: block, amount: block + each * this_turn.mutated}
  upgrade: {block: 5}

growth_spurt:
  name: Growth Spurt
  type: attack
  rarity: common
  class: catalyst
  cost: 1
  values: {damage: 9, each: 5}
  effects:
    - {do: damage, amount: damage + each * this_turn.mutated}
  upgrade: {each: 7}

seed_the_dregs:
  name: Seed the Dregs
  type: skill
  rarity: common
  class: catalyst
  cost: 1
  values: {block: 9}
  effects:
    - {do: block, amount: block}
    - {do: mutate, from: discard}
    - {do: move, cards: it, from: discard, into: draw_top}
  upgrade: {block: 12}

culture_sample:
  name: Culture Sample
  type: skill
  rarity: uncommon
  class: catalyst
  cost: 2
  values: {draw: 3}
  effects:
    - {do: draw, amount: draw}
    - {do: mutate}
  upgrade: {draw: 4}
  keywords: []

adaptive_hide:
  name: Adaptive Hide
  type: power
  rarity: uncommon
  class: catalyst
  cost: 1
  values: {block: 9}
  triggers:
    - when: card_mutated
      effects:
        - {do: block, amount: block}
  upgrade: {block: 11}

quickened_graft:
  name: Quickened Graft
  type: skill
  rarity: uncommon
  class: catalyst
  cost: 1
  keywords: [exhaust]
  values: {cards: 2}
  effects:
    - {do: mutate, amount: cards, grant: [free]}
  upgrade: {cards: 3}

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

false_saint:
  name: False Saint
  type: skill
  rarity: rare
  class: catalyst
  cost: 2
  keywords: [exhaust]
  effects:
    - {do: mutate, legendary: true, grant: [free]}
  upgrade: {cost: 1}

# Corrosion: lay it on thick, and stay alive while it works.

acid_spray:
  name: Acid Spray
  type: skill
  rarity: common
  class: catalyst
  cost: 1
  values: {corrosion: 5}
  effects:
    - {do: status, status: corrosion, amount: corrosion, to: all_enemies}
  upgrade: {corrosion: 6}

etching_needle:
  name: Etching Needle
  type: attack
  rarity: common
  class: catalyst
  cost: 1
  values: {damage: 9, corrosion: 2}
  effects:
    - {do: status, status: corrosion, amount: corrosion}
    - {do: damage, amount: damage + target.corrosion}
  upgrade: {damage: 11, corrosion: 3}

weeping_mantle:
  name: Weeping Mantle
  type: skill
  rarity: common
  class: catalyst
  cost: 1
  values: {block: 8, corrosion: 3}
  effects:
    - {do: block, amount: block}
    - {do: status, status: corrosion, amount: corrosion, if: target.attacking}
  upgrade: {block: 10, corrosion: 4}

miasma_censer:
  name: Miasma Censer
  type: power
  rarity: uncommon
  class: catalyst
  cost: 0
  values: {corrosion: 2}
  triggers:
    - when: turn_start
      effects:
        - {do: status, status: corrosion, amount: corrosion, to: all_enemies}
  upgrade: {corrosion: 3}

ripen:
  name: Ripen
  type: skill
  rarity: uncommon
  class: catalyst
  cost: 1
  keywords: [exhaust]
  values: {corrosion: 3}
  effects:
    - {do: status, status: corrosion, amount: corrosion + target.corrosion}
  upgrade: {corrosion: 5}

anointed_edge:
  name: Anointed Edge
  type: power
  rarity: uncommon
  class: catalyst
  cost: 1
  values: {corrosion: 2}
  triggers:
    - when: card_played
      if: card.type == attack
      effects:
        - {do: status, status: corrosion, amount: corrosion, to: all_enemies}
  upgrade: {cost: 0}

dissolution:
  name: Dissolution
  type: attack
  rarity: rare
  class: catalyst
  cost: 2
  values: {corrosion: 4, each: 2}
  effects:
    - {do: status, status: corrosion, to: all_enemies, amount: corrosion}
    - {do: damage, amount: each * target.corrosion}
  upgrade: {each: 3}

# Exhaust: burn through the deck, and feed on what is gone.

slough_skin:
  name: Slough Skin
  type: skill
  rarity: common
  class: catalyst
  cost: 1
  values: {block: 6, each: 4}
  effects:
    - {do: exhaust, optional: true, save: shed}
    - {do: block, amount: block + each * shed}
  upgrade: {block: 9}

render_down:
  name: Render Down
  type: attack
  rarity: common
  class: catalyst
  cost: 1
  values: {damage: 17}
  effects:
    - {do: damage, amount: damage}
    - {do: exhaust, from: discard, optional: true}
  upgrade: {damage: 20}

waste_heat:
  name: Waste Heat
  type: attack
  rarity: uncommon
  class: catalyst
  cost: 1
  values: {damage: 4, each: 3}
  effects:
    - {do: damage, amount: damage + each * hero.exhaust_pile}
  upgrade: {each: 4}

ash_communion:
  name: Ash Communion
  type: power
  rarity: uncommon
  class: catalyst
  cost: 0
  values: {damage: 4}
  triggers:
    - when: card_exhausted
      effects:
        - {do: damage, to: random_enemy, amount: damage}
  upgrade: {damage: 6}

ouroboros_gland:
  name: Ouroboros Gland
  type: power
  rarity: rare
  class: catalyst
  cost: 1
  values: {draw: 1, block: 1}
  triggers:
    - when: card_exhausted
      limit: 2
      per: turn
      effects:
        - {do: draw, amount: draw}
        - {do: block, amount: block}
  upgrade: {block: 3}

# Shared

unmeasured_dose:
  name: Unmeasured Dose
  type: attack
  rarity: common
  class: catalyst
  cost: 1
  values: {least: 10, most: 28}
  effects:
    - {do: damage, amount: "roll(least, most)"}
  upgrade: {least: 13, most: 31}
