ferrum_shard:
  name: Ferrum Shard
  rarity: common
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
  rarity: uncommon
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
