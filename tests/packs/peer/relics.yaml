warm_heart:
  name: Warm Heart
  rarity: starter
  triggers: [{when: combat_won, effects: [{do: heal, amount: 6}]}]

old_pavise:
  name: Old Pavise
  rarity: common
  triggers: [{when: combat_start, effects: [{do: block, amount: 10}]}]

bull_ring:
  name: Bull Ring
  rarity: common
  triggers: [{when: combat_start, effects: [{do: status, status: might}]}]

river_pebble:
  name: River Pebble
  rarity: common
  triggers: [{when: combat_start, effects: [{do: status, status: poise}]}]

caltrops:
  name: Caltrops
  rarity: common
  triggers: [{when: combat_start, effects: [{do: status, status: exposed, to: all_enemies}]}]

satchel:
  name: Satchel
  rarity: common
  modifiers: [{of: draw, add: 2, if: turn == 1}]

hip_flask:
  name: Hip Flask
  rarity: common
  triggers: [{when: combat_start, effects: [{do: heal, amount: 2}]}]

burr_coat:
  name: Burr Coat
  rarity: common
  triggers: [{when: combat_start, effects: [{do: status, status: spiked, amount: 3}]}]

tinderbox:
  name: Tinderbox
  rarity: common
  modifiers: [{of: energy, add: 1, if: turn == 1}]

daisy:
  name: Daisy
  rarity: common
  triggers:
    - when: turn_start
      effects:
        - {do: status, status: petals}
        - {do: remove_status, status: petals, if: run.petals == 3, save: due}
        - {do: energy, amount: 1, if: due}

notched_stick:
  name: Notched Stick
  rarity: common
  triggers:
    - when: card_played
      if: card.type == attack
      effects:
        - {do: status, status: notches}
        - {do: remove_status, status: notches, if: run.notches == 10, save: due}
        - {do: energy, amount: 1, if: due}

tally_knife:
  name: Tally Knife
  rarity: common
  modifiers: [{of: attack_damage, times: 2, if: run.tally == 9}]
  triggers:
    - when: card_played
      if: card.type == attack
      effects:
        - {do: status, status: tally}
        - {do: remove_status, status: tally, if: run.tally == 10, save: due}

spare_plate:
  name: Spare Plate
  rarity: common
  triggers: [{when: turn_end, if: hero.block == 0, effects: [{do: block, amount: 6}]}]

alarm_bell:
  name: Alarm Bell
  rarity: common
  triggers: [{when: hp_lost, per: combat, effects: [{do: draw, amount: 3}]}]

lead_glove:
  name: Lead Glove
  rarity: common
  modifiers: [{of: unblocked_damage, set: 5, if: event.amount < 5}]

hermits_book:
  name: Hermit's Book
  rarity: common
  modifiers: [{of: energy, add: 1, if: turn > 1 and last_turn.attacks == 0}]

plum:
  name: Plum
  rarity: common
  effects: [{do: max_hp, amount: 7}]

bedroll:
  name: Bedroll
  rarity: common
  effects: [{do: status, status: comfort, amount: 15}]

soup_token:
  name: Soup Token
  rarity: common
  triggers: [{when: shop_entered, effects: [{do: heal, amount: 15}]}]

finders_fee:
  name: Finder's Fee
  rarity: common
  triggers: [{when: card_added, effects: [{do: gold, amount: 9}]}]

oilstone:
  name: Oilstone
  rarity: common
  effects: [{do: upgrade, cards: random, amount: 2, only: card.type == attack}]

clay_pig:
  name: Clay Pig
  rarity: common
  effects: [{do: status, status: savings}]
  triggers:
    - {when: node_entered, if: run.savings, effects: [{do: gold, amount: 12}]}
    - {when: gold_spent, effects: [{do: remove_status, status: savings}]}

dancers_sash:
  name: Dancer's Sash
  rarity: uncommon
  triggers:
    - {when: card_played, if: card.type == attack and this_turn.attacks % 3 == 0, effects: [{do: status, status: poise}]}

war_drum:
  name: War Drum
  rarity: uncommon
  triggers:
    - {when: card_played, if: card.type == attack and this_turn.attacks % 3 == 0, effects: [{do: status, status: might}]}

duelling_cape:
  name: Duelling Cape
  rarity: uncommon
  triggers:
    - {when: card_played, if: card.type == attack and this_turn.attacks % 3 == 0, effects: [{do: block, amount: 4}]}

hat_pin:
  name: Hat Pin
  rarity: uncommon
  triggers:
    - when: card_played
      if: card.type == skill and this_turn.skills % 3 == 0
      effects: [{do: damage, amount: 5, to: all_enemies}]

slow_gate:
  name: Slow Gate
  rarity: uncommon
  triggers: [{when: turn_start, if: turn == 2, effects: [{do: block, amount: 14}]}]

censer:
  name: Censer
  rarity: uncommon
  triggers: [{when: turn_start, effects: [{do: damage, amount: 3, to: all_enemies}]}]

trophy_belt:
  name: Trophy Belt
  rarity: uncommon
  triggers: [{when: enemy_died, effects: [{do: energy, amount: 1}, {do: draw}]}]

hard_tack:
  name: Hard Tack
  rarity: uncommon
  triggers: [{when: combat_won, effects: [{do: heal, amount: 12, if: 2 * hero.hp <= hero.max_hp}]}]

diary:
  name: Diary
  rarity: uncommon
  triggers:
    - when: card_played
      effects:
        - {do: status, status: pages}
        - {do: remove_status, status: pages, if: run.pages == 10, save: due}
        - {do: draw, if: due}

mill_wheel:
  name: Mill Wheel
  rarity: uncommon
  triggers:
    - when: shuffled
      effects:
        - {do: status, status: turnings}
        - {do: remove_status, status: turnings, if: run.turnings == 3, save: due}
        - {do: energy, amount: 2, if: due}

straw_man:
  name: Straw Man
  rarity: uncommon
  modifiers: [{of: attack_damage, add: 3, if: card.cut}]

wish_list:
  name: Wish List
  rarity: uncommon
  modifiers: [{of: reward_cards, add: 1}]

guild_badge:
  name: Guild Badge
  rarity: uncommon
  modifiers: [{of: price, percent: -50}]

smiths_seal:
  name: Smith's Seal
  rarity: uncommon
  triggers: [{when: card_added, if: card.type == attack, effects: [{do: upgrade, cards: it}]}]

quilted_vest:
  name: Quilted Vest
  rarity: rare
  modifiers: [{of: hp_loss, set: 1, if: event.attack and event.amount <= 5}]

thick_hide:
  name: Thick Hide
  rarity: rare
  modifiers: [{of: hp_loss, add: -1}]

ninth_life:
  name: Ninth Life
  rarity: rare
  triggers: [{when: died, per: run, effects: [{do: heal, amount: hero.max_hp / 2}]}]

amber:
  name: Amber
  rarity: rare
  triggers: [{when: combat_start, effects: [{do: status, status: shell}]}]

mortar:
  name: Mortar
  rarity: rare
  modifiers: [{of: block_kept, add: "max(0, hero.block - 15)"}]

bitter_root:
  name: Bitter Root
  rarity: rare
  modifiers: [{of: stacks_gained, status: feeble, cancel: true}]

brazier:
  name: Brazier
  rarity: rare
  triggers: [{when: card_exhausted, effects: [{do: damage, amount: 3, to: all_enemies}]}]

egg_timer:
  name: Egg Timer
  rarity: rare
  modifiers: [{of: draw, add: 3, if: turn > 1 and last_turn.cards <= 3}]
