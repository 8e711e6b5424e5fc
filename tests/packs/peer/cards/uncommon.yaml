tunnel_vision:
  name: Tunnel Vision
  type: skill
  rarity: uncommon
  cost: 0
  values: {cards: 3}
  effects: [{do: draw, amount: cards}, {do: status, status: blinkered, to: self}]
  upgrade: {cards: 4}

reprisal:
  name: Reprisal
  type: attack
  rarity: uncommon
  cost: 4
  values: {damage: 18}
  discount: this_card.grudge
  triggers: [{when: hp_lost, in: anywhere, effects: [{do: status, status: grudge}]}]
  effects: [{do: damage, amount: damage}]
  upgrade: {damage: 22, cost: 3}

overexert:
  name: Overexert
  type: skill
  rarity: uncommon
  cost: 0
  values: {blood: 3, energy: 2}
  effects: [{do: lose_hp, amount: blood}, {do: energy, amount: energy}]
  upgrade: {energy: 3}

trade_up:
  name: Trade Up
  type: skill
  rarity: uncommon
  cost: 1
  values: {cards: 2}
  effects: [{do: exhaust}, {do: draw, amount: cards}]
  upgrade: {cards: 3}

now_or_never:
  name: Now or Never
  type: attack
  rarity: uncommon
  cost: 2
  values: {damage: 20}
  keywords: [fleeting]
  effects: [{do: damage, amount: damage}]
  upgrade: {damage: 28}

smoulder:
  name: Smoulder
  type: power
  rarity: uncommon
  cost: 1
  values: {damage: 5, blood: 1}
  effects: [{do: status, status: smouldering, amount: damage}, {do: status, status: fuel, amount: blood}]
  upgrade: {damage: 7}

salvage:
  name: Salvage
  type: power
  rarity: uncommon
  cost: 2
  values: {cards: 1}
  triggers: [{when: card_exhausted, effects: [{do: draw, amount: cards}]}]
  upgrade: {cost: 1}

blunt_edge:
  name: Blunt Edge
  type: skill
  rarity: uncommon
  cost: 1
  values: {might: 2}
  keywords: [exhaust]
  effects: [{do: status, status: might, amount: -might, to: target}]
  upgrade: {might: 3}

follow_up:
  name: Follow Up
  type: attack
  rarity: uncommon
  cost: 1
  values: {damage: 5}
  effects:
    - {do: energy, amount: 1, if: target.exposed, save: opening}
    - {do: damage, amount: damage}
    - {do: draw, if: opening}
  upgrade: {damage: 8}

spare_blade:
  name: Spare Blade
  type: skill
  rarity: uncommon
  cost: 1
  values: {second: 0}
  effects: [{do: copy, only: card.type == attack or card.type == power}, {do: copy, cards: it, if: second}]
  upgrade: {second: 1}

dig_in:
  name: Dig In
  type: skill
  rarity: uncommon
  cost: 2
  triggers: [{when: card_played, in: itself, effects: [{do: block, amount: hero.block}]}]
  upgrade: {cost: 1}

adapt:
  name: Adapt
  type: power
  rarity: uncommon
  cost: 1
  values: {cards: 1}
  triggers: [{when: card_drawn, if: card.type == junk, effects: [{do: draw, amount: cards}]}]
  upgrade: {cards: 2}

numbness:
  name: Numbness
  type: power
  rarity: uncommon
  cost: 1
  values: {block: 3}
  effects: [{do: status, status: numb, amount: block}]
  upgrade: {block: 4}

spit_embers:
  name: Spit Embers
  type: power
  rarity: uncommon
  cost: 1
  values: {damage: 6}
  triggers:
    - {when: card_drawn, if: card.type == junk or card.type == scar, effects: [{do: damage, amount: damage, to: all_enemies}]}
  upgrade: {damage: 10}

hot_shield:
  name: Hot Shield
  type: skill
  rarity: uncommon
  cost: 2
  values: {block: 12, damage: 4}
  effects: [{do: block, amount: block}, {do: status, status: scalding, amount: damage}]
  upgrade: {block: 16, damage: 6}

mist_guard:
  name: Mist Guard
  type: skill
  rarity: uncommon
  cost: 1
  values: {block: 10}
  keywords: [fleeting]
  effects: [{do: block, amount: block}]
  upgrade: {block: 13}

red_price:
  name: Red Price
  type: attack
  rarity: uncommon
  cost: 1
  values: {damage: 15, blood: 2}
  effects: [{do: damage, amount: damage}, {do: lose_hp, amount: blood}]
  upgrade: {damage: 20}

grab_a_weapon:
  name: Grab a Weapon
  type: skill
  rarity: uncommon
  cost: 1
  keywords: [exhaust]
  effects:
    - {do: create, rarity: any, only: card.type == attack and not card.healing}
    - {do: modify, cards: it, grant: [free], if: not card.x_cost}
  upgrade: {cost: 0}

harden_will:
  name: Harden Will
  type: power
  rarity: uncommon
  cost: 1
  values: {might: 2}
  effects: [{do: status, status: might, amount: might}]
  upgrade: {might: 3}

glare:
  name: Glare
  type: skill
  rarity: uncommon
  cost: 0
  values: {turns: 1}
  keywords: [exhaust]
  effects: [{do: status, status: feeble, amount: turns, to: all_enemies}]
  upgrade: {turns: 2}

iron_skin:
  name: Iron Skin
  type: power
  rarity: uncommon
  cost: 1
  values: {block: 3}
  effects: [{do: status, status: plated, amount: block}]
  upgrade: {block: 4}

take_the_hit:
  name: Take the Hit
  type: skill
  rarity: uncommon
  cost: 1
  values: {block: 15}
  effects: [{do: create, card: gash, amount: 2}, {do: block, amount: block}]
  upgrade: {block: 20}

rain_of_blows:
  name: Rain of Blows
  type: attack
  rarity: uncommon
  cost: 1
  values: {damage: 2, hits: 4}
  keywords: [exhaust]
  effects: [{do: damage, amount: damage, times: hits}]
  upgrade: {hits: 5}

momentum:
  name: Momentum
  type: skill
  rarity: uncommon
  cost: 1
  values: {block: 3}
  effects: [{do: status, status: rolling, amount: block}]
  upgrade: {block: 5}

snowball:
  name: Snowball
  type: attack
  rarity: uncommon
  cost: 1
  values: {damage: 8, growth: 5}
  effects: [{do: damage, amount: damage + this_card.grown}, {do: status, status: grown, amount: growth}]
  upgrade: {growth: 8}

headlong:
  name: Headlong
  type: attack
  rarity: uncommon
  cost: 0
  values: {damage: 7}
  effects: [{do: damage, amount: damage}, {do: create, card: dizzy, into: draw}]
  upgrade: {damage: 10}

pain_teaches:
  name: Pain Teaches
  type: power
  rarity: uncommon
  cost: 1
  values: {might: 1}
  triggers: [{when: hp_lost, if: event.from_card, effects: [{do: status, status: might, amount: might}]}]
  upgrade: {might: 2}

heirloom:
  name: Heirloom
  type: attack
  rarity: uncommon
  cost: 2
  values: {damage: 12, first: 0}
  effects: [{do: damage, amount: damage + (first + this_card.honed) * (first + this_card.honed + 7) / 2}]
  upgrade: {first: 1}
  upgrade_counter: honed

travel_light:
  name: Travel Light
  type: skill
  rarity: uncommon
  cost: 1
  values: {block: 5}
  effects:
    - {do: exhaust, cards: all, only: card.type != attack, save: shed}
    - {do: block, amount: block, times: shed}
  upgrade: {block: 7}

flare_up:
  name: Flare Up
  type: skill
  rarity: uncommon
  cost: 1
  values: {energy: 2}
  effects: [{do: energy, amount: energy}]
  upgrade: {cost: 0}

last_watch:
  name: Last Watch
  type: skill
  rarity: uncommon
  cost: 1
  values: {block: 5, energy: 2}
  triggers: [{when: card_exhausted, in: itself, effects: [{do: energy, amount: energy}]}]
  effects: [{do: block, amount: block}]
  upgrade: {block: 8, energy: 3}

single_mind:
  name: Single Mind
  type: attack
  rarity: uncommon
  cost: 2
  values: {damage: 16}
  effects: [{do: damage, amount: damage}, {do: exhaust, cards: all, only: card.type != attack}]
  upgrade: {damage: 22}

tremor:
  name: Tremor
  type: skill
  rarity: uncommon
  cost: 2
  values: {turns: 3}
  keywords: [exhaust]
  effects:
    - {do: status, status: feeble, amount: turns, to: all_enemies}
    - {do: status, status: exposed, amount: turns, to: all_enemies}
  upgrade: {turns: 5}

read_the_blow:
  name: Read the Blow
  type: skill
  rarity: uncommon
  cost: 1
  values: {might: 3}
  effects: [{do: status, status: might, amount: might, if: target.attacking}]
  upgrade: {might: 4}

rising_blow:
  name: Rising Blow
  type: attack
  rarity: uncommon
  cost: 2
  values: {damage: 13, turns: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: feeble, amount: turns}
    - {do: status, status: exposed, amount: turns}
  upgrade: {turns: 2}

spin:
  name: Spin
  type: attack
  rarity: uncommon
  cost: 0
  values: {damage: 5}
  x_cost: true
  effects: [{do: damage, amount: damage, to: all_enemies, times: x}]
  upgrade: {damage: 8}
