rising_rares:
  name: Rising Rares
  modifiers: [{of: rare_odds, add: run.drought - 5}]
  triggers:
    - {when: card_offered, if: event.rarity == common, effects: [{do: status, status: drought}]}
    - {when: card_offered, if: event.rarity == rare, effects: [{do: remove_status, status: drought}]}

even_drops:
  name: Even Drops
  modifiers: [{of: consumable_odds, add: run.thirst}]
  triggers: [{when: reward_offered, effects: [{do: status, status: thirst, amount: 10 - 20 * event.amount}]}]

paid_removal:
  name: Paid Removal
  modifiers: [{of: sale_price, set: -75 - 25 * run.removals}]
  triggers: [{when: card_sold, effects: [{do: status, status: removals}]}]
