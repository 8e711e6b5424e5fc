might: {name: Might, min: -999, modifiers: [{of: attack_damage, add: stacks}]}
poise: {name: Poise, min: -999, modifiers: [{of: card_block, add: stacks}]}

exposed:
  name: Exposed
  debuff: true
  lasts: turns
  spared: new_from_enemy
  modifiers: [{of: attack_damage_taken, percent: 50}]

feeble:
  name: Feeble
  debuff: true
  lasts: turns
  spared: new_from_enemy
  modifiers: [{of: attack_damage, percent: -25}]

brittle:
  name: Brittle
  debuff: true
  lasts: turns
  spared: new_from_enemy
  modifiers: [{of: card_block, percent: -25}]

netted: {name: Netted, debuff: true, lasts: round, modifiers: [{of: play, cancel: true, if: card.type == attack}]}
ward: {name: Ward, modifiers: [{of: stacks_gained, cancel: true, if: event.debuff, spends: one}]}
shell: {name: Shell, modifiers: [{of: hp_loss, cancel: true, spends: one}]}

blinkered:
  name: Blinkered
  debuff: true
  max: 1
  decay: {when: turn_end}
  modifiers: [{of: cards_drawn, cancel: true}]

ebbing:
  name: Ebbing
  debuff: true
  triggers: [{when: turn_end, spends: all, effects: [{do: status, status: might, amount: -stacks, to: self}]}]

plated: {name: Plated, triggers: [{when: turn_end, effects: [{do: block, amount: stacks}]}]}
numb: {name: Numb, triggers: [{when: card_exhausted, effects: [{do: block, amount: stacks}]}]}
spiked: {name: Spiked, triggers: [{when: attacked, effects: [{do: damage, amount: stacks, to: target}]}]}
ramming: {name: Ramming, triggers: [{when: block_gained, effects: [{do: damage, amount: stacks}]}]}
fuel: {name: Fuel}

smouldering:
  name: Smouldering
  triggers:
    - when: turn_end
      effects: [{do: lose_hp, amount: self.fuel, if: enemies}, {do: damage, amount: stacks, to: all_enemies}]

scalding:
  name: Scalding
  lasts: round
  triggers: [{when: attacked, effects: [{do: damage, amount: stacks, to: target}]}]

rolling:
  name: Rolling
  lasts: round
  triggers: [{when: card_played, if: card.type == attack, effects: [{do: block, amount: stacks}]}]

restless:
  name: Restless
  triggers: [{when: hand_drawn, effects: [{do: lose_hp, amount: stacks}, {do: draw, amount: stacks}]}]

echoing:
  name: Echoing
  lasts: round
  triggers:
    - when: card_played
      if: card.type == attack and not event.again
      spends: one
      effects: [{do: play, cards: it, again: true}]

# On cards.
grudge: {name: Grudge, owner: card}
grown: {name: Growth, owner: card}
honed: {name: Honing, owner: card, lasts: run}

# On enemies.
zeal: {name: Zeal, triggers: [{when: round_end, if: turn > 1, effects: [{do: status, status: might, amount: stacks}]}]}
asleep: {name: Asleep, max: 1}
temper: {name: Temper}
barbed: {name: Barbed}
stored: {name: Stored Power}
loot: {name: Loot}
rank: {name: Rank, hidden: true}
acting: {name: Acting, hidden: true, lasts: round}

provoked:
  name: Provoked
  triggers: [{when: card_played, if: card.type == skill, effects: [{do: status, status: might, amount: stacks}]}]

# The Block waits for the last hit of the card that caused it.
bracing:
  name: Bracing
  triggers: [{when: card_played, spends: all, effects: [{do: block, amount: stacks}]}]

# The hero holds these two, so that they work after their giver has died.
pricked:
  name: Pricked
  hidden: true
  triggers: [{when: card_played, spends: all, effects: [{do: damage, amount: stacks, to: self}]}]

spores:
  name: Spores
  hidden: true
  triggers:
    - {when: status_gained, status: spores, spends: all, effects: [{do: status, status: exposed, amount: stacks, to: self}]}

# On the run.
drought: {name: Cards Since a Rare, owner: run, max: 45, hidden: true}
thirst: {name: Thirst, owner: run, min: -100, max: 100, hidden: true}
removals: {name: Removals, owner: run}
comfort: {name: Comfort, owner: run}
savings: {name: Savings, owner: run, max: 1}
petals: {name: Petals, owner: run}
notches: {name: Notches, owner: run}
tally: {name: Tally, owner: run}
pages: {name: Pages, owner: run}
turnings: {name: Turnings, owner: run}
