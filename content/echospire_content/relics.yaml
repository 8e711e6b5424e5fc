ferrum_shard:
  name: Ferrum Shard
  rarity: rare
  values: {block: 3}
  triggers:
    - {when: block_gained, limit: 1, per: turn, effects: [{do: block, amount: block}]}
  locked: [values.block]

logic_shard:
  name: Logic Shard
  rarity: common
  values: {cards: 3, draw: 1}
  triggers:
    - when: card_played
      if: this_turn.cards == cards
      limit: 1
      per: combat
      effects: [{do: draw, amount: draw}]
  locked: [values.cards, values.draw]

gilded_catalyst:
  name: Gilded Catalyst
  rarity: rare
  faction: aethari
  values: {strength: 1}
  triggers:
    - {when: hp_lost, if: event.from_card, effects: [{do: status, status: strength, amount: strength}]}
  locked: [values.strength]

scribes_echo:
  name: Scribe's Echo
  rarity: common
  values: {cards: 5, draw: 1}
  triggers:
    - when: card_discarded
      if: hero.discard_pile >= cards
      limit: 1
      per: combat
      effects: [{do: draw, amount: draw}]
  locked: [values.cards, values.draw]

salvaged_regulator:
  name: Salvaged Regulator
  rarity: uncommon
  values: {block: 2}
  triggers:
    - {when: card_exhausted, effects: [{do: block, amount: block}]}
  locked: [values.block]

pilgrims_marrow:
  name: Pilgrim's Marrow
  rarity: common
  values: {max_hp: 8}
  effects:
    - {do: max_hp, amount: max_hp}

alms_box:
  name: Alms Box
  rarity: common
  values: {gold: 10}
  triggers:
    - when: combat_won
      effects:
        - {do: gold, amount: gold}

threshold_stone:
  name: Threshold Stone
  rarity: common
  values: {block: 6}
  triggers:
    - when: combat_start
      effects:
        - {do: block, amount: block}

cracked_bell:
  name: Cracked Bell
  rarity: common
  values: {breach: 1}
  triggers:
    - when: combat_start
      effects:
        - {do: status, status: breach, amount: breach, to: all_enemies}

matins_candle:
  name: Matins Candle
  rarity: common
  values: {energy: 1}
  triggers:
    - when: combat_start
      effects:
        - {do: status, status: primed, amount: energy}

hospice_token:
  name: Hospice Token
  rarity: common
  values: {heal: 11}
  triggers:
    - when: sanctuary_entered
      effects:
        - {do: heal, amount: heal}

letter_of_credit:
  name: Letter of Credit
  rarity: common
  values: {gold: 50}
  triggers:
    - when: shop_entered
      effects:
        - {do: gold, amount: gold}

artificers_chrism:
  name: Artificer's Chrism
  rarity: common
  values: {cards: 2}
  effects:
    - {do: upgrade, cards: random, amount: cards}

prayer_wheel:
  name: Prayer Wheel
  rarity: common
  values: {block: 3}
  triggers:
    - when: shuffled
      limit: 1
      per: turn
      effects:
        - {do: block, amount: block}

surveyors_psalter:
  name: Surveyor's Psalter
  rarity: uncommon
  values: {cards: 1}
  effects:
    - {do: reveal_map}
  triggers:
    - when: combat_start
      effects:
        - {do: status, status: forethought, amount: cards}

knucklebone_reliquary:
  name: Knucklebone Reliquary
  rarity: uncommon
  values: {energy: 1, draw: 2}
  triggers:
    - when: enemy_died
      limit: 1
      per: turn
      effects:
        - {do: status, status: stored_charge, amount: energy}
        - {do: draw, amount: draw}

hair_shirt:
  name: Hair Shirt
  rarity: uncommon
  values: {damage: 3}
  triggers:
    - when: attacked
      effects:
        - {do: damage, to: target, amount: damage}

writ_of_absolution:
  name: Writ of Absolution
  rarity: uncommon
  values: {cards: 2}
  effects:
    - {do: remove, amount: cards}

officiants_stole:
  name: Officiant's Stole
  rarity: uncommon
  values: {block: 1, draw: 1}
  triggers:
    - when: ability_used
      effects:
        - {do: block, amount: block}
        - {do: draw, amount: draw}

splinter_of_the_spire:
  name: Splinter of the Spire
  rarity: rare
  values: {energy: 1, max_hp: 16}
  effects:
    - {do: max_hp, amount: -max_hp}
  modifiers: {energy: energy}

rose_window_lens:
  name: Rose-Window Lens
  rarity: rare
  values: {draw: 1, max_hp: 6}
  modifiers: {draw: draw}
  effects:
    - {do: max_hp, amount: "-max_hp"}

wrathful_icon:
  name: Wrathful Icon
  rarity: rare
  values: {bonus_percent: 18}
  modifiers: {damage_percent: bonus_percent}

shroud_of_static:
  name: Shroud of Static
  rarity: rare
  values: {percent: 10}
  modifiers: {damage_taken_percent: -percent}

brimming_chalice:
  name: Brimming Chalice
  rarity: rare
  values: {heal: 6}
  effects:
    - {do: consumable, rarity: rare}
  triggers:
    - when: combat_won
      effects:
        - {do: heal, amount: heal}

# For one class

plumb_bob:
  name: Plumb Bob
  rarity: common
  class: anchor
  values: {density: 3}
  triggers:
    - when: combat_start
      effects:
        - {do: status, status: density, amount: density}

keystone_heart:
  name: Keystone Heart
  rarity: uncommon
  class: anchor
  values: {block: 1}
  triggers:
    - when: vented
      effects:
        - {do: block, amount: block * event.amount}

brass_astrolabe:
  name: Brass Astrolabe
  rarity: uncommon
  class: drifter
  values: {lock: 2}
  triggers:
    - when: combat_start
      effects:
        - {do: status, status: echo_lock, amount: lock, to: all_enemies}

frayed_tether:
  name: Frayed Tether
  rarity: uncommon
  class: drifter
  values: {energy: 1}
  triggers:
    - when: lock_spent
      limit: 1
      per: turn
      effects:
        - {do: energy, amount: energy}

copper_halo:
  name: Copper Halo
  rarity: common
  class: conduit
  values: {cooled: 3, block: 4}
  triggers:
    - when: overloaded
      limit: 1
      per: combat
      effects:
        - {do: remove_status, status: overload, amount: cooled}
        - {do: block, amount: block}

fulgurite_finger:
  name: Fulgurite Finger
  rarity: rare
  class: conduit
  values: {damage: 2}
  triggers:
    - when: card_played
      if: card.overload
      effects:
        - {do: damage, to: random_enemy, amount: damage}
      limit: 2
      per: turn

pocket_cherub:
  name: Pocket Cherub
  rarity: rare
  class: machinist
  values: {drones: 1}
  triggers:
    - when: combat_start
      effects:
        - {do: deploy, construct: cherub_drone, times: drones}

masons_square:
  name: Mason's Square
  rarity: rare
  class: machinist
  values: {hp: 3, block: 1}
  triggers:
    - when: construct_deployed
      effects:
        - {do: max_hp, to: target, amount: hp}
        - {do: block, amount: block}

jarred_homunculus:
  name: Jarred Homunculus
  rarity: rare
  class: catalyst
  triggers:
    - when: hand_drawn
      limit: 1
      per: combat
      effects:
        - {do: mutate, grant: [free]}

alembic_of_tears:
  name: Alembic of Tears
  rarity: rare
  class: catalyst
  values: {corrosion: 1}
  triggers:
    - when: card_mutated
      effects:
        - {do: status, status: corrosion, amount: corrosion, to: all_enemies}
