# Starters

arc_flash:
  name: Arc Flash
  type: attack
  rarity: starter
  class: conduit
  cost: 2
  keywords: [overload]
  values: {damage: 12}
  effects:
    - {do: damage, to: all_enemies, amount: damage}
  upgrade: {damage: 16}

grounding_strap:
  name: Grounding Strap
  type: skill
  rarity: starter
  class: conduit
  cost: 0
  values: {block: 4, cooled: 1}
  effects:
    - {do: block, amount: block}
    - {do: remove_status, status: overload, amount: cooled}
  upgrade: {block: 6, cooled: 2}

# Overload: run into debt, and profit from being there.

live_wire:
  name: Live Wire
  type: attack
  rarity: common
  class: conduit
  cost: 2
  keywords: [overload]
  values: {damage: 19}
  effects:
    - {do: damage, amount: damage}
  upgrade: {damage: 24}

corona_discharge:
  name: Corona Discharge
  type: attack
  rarity: common
  class: conduit
  cost: 1
  keywords: [overload]
  values: {damage: 8, each: 1}
  effects:
    - {do: damage, to: all_enemies, amount: damage + each * hero.overload}
  upgrade: {damage: 11}

faraday_cowl:
  name: Faraday Cowl
  type: skill
  rarity: common
  class: conduit
  cost: 1
  values: {block: 8, each: 2}
  effects:
    - {do: block, amount: block + each * hero.overload}
  upgrade: {block: 10, each: 3}
  keywords: [overload]

redline:
  name: Redline
  type: attack
  rarity: common
  class: conduit
  cost: 1
  values: {damage: 11, each: 3}
  effects:
    - {do: damage, amount: damage + each * hero.overload}
  upgrade: {each: 5}
  keywords: [overload]

heat_sink:
  name: Heat Sink
  type: power
  rarity: uncommon
  class: conduit
  cost: 1
  values: {block: 2}
  triggers:
    - when: overloaded
      effects:
        - {do: block, amount: block * event.amount}
  upgrade: {block: 3}

stigmata_circuit:
  name: Stigmata Circuit
  type: power
  rarity: uncommon
  class: conduit
  cost: 1
  values: {damage: 2}
  triggers:
    - when: overloaded
      effects:
        - {do: damage, to: all_enemies, amount: damage * event.amount}
  upgrade: {damage: 4}

crown_of_sparks:
  name: Crown of Sparks
  type: power
  rarity: rare
  class: conduit
  cost: 1
  keywords: [overload, unique]
  values: {strength: 1}
  triggers:
    - when: overloaded
      limit: 1
      per: turn
      effects:
        - {do: status, status: strength, amount: strength}
  upgrade: {strength: 2}

judgement_arc:
  name: Judgement Arc
  type: attack
  rarity: rare
  class: conduit
  cost: 3
  keywords: [overload, exhaust, unique]
  values: {damage: 4, hits: 2}
  effects:
    - {do: damage, to: random_enemy, amount: damage, times: hits + hero.overload}
  upgrade: {damage: 5}

# Cooling: shed Overload before it falls due, and turn the heat to use.

coolant_flush:
  name: Coolant Flush
  type: skill
  rarity: common
  class: conduit
  cost: 0
  values: {cooled: 2, draw: 1, within: 5}
  effects:
    - {do: remove_status, status: overload, amount: cooled}
    - {do: draw, amount: draw, if: this_turn.cards <= within}
  upgrade: {cooled: 4}

quenching_blow:
  name: Quenching Blow
  type: attack
  rarity: common
  class: conduit
  cost: 1
  keywords: [overload]
  values: {cooled: 2, damage: 7, each: 2}
  effects:
    - {do: remove_status, status: overload, amount: cooled, save: heat}
    - {do: damage, amount: damage + each * heat}
  upgrade: {damage: 10}

rime_litany:
  name: Rime Litany
  type: skill
  rarity: common
  class: conduit
  cost: 1
  keywords: [overload]
  values: {cooled: 2, block: 5, each: 1}
  effects:
    - {do: remove_status, status: overload, amount: cooled, save: heat}
    - {do: block, amount: block + each * heat}
  upgrade: {block: 8}

flash_boil:
  name: Flash Boil
  type: attack
  rarity: uncommon
  class: conduit
  cost: 1
  keywords: [overload]
  values: {damage: 2, each: 2}
  effects:
    - {do: remove_status, status: overload, save: heat}
    - {do: damage, to: all_enemies, amount: damage + each * heat}
  upgrade: {damage: 4, each: 3}

cold_font:
  name: Cold Font
  type: power
  rarity: uncommon
  class: conduit
  cost: 1
  values: {cooled: 1, block: 2}
  triggers:
    - when: turn_end
      effects:
        - {do: remove_status, status: overload, amount: cooled}
        - {do: block, amount: block}
  upgrade: {block: 4}

absolute_zero:
  name: Absolute Zero
  type: skill
  rarity: rare
  class: conduit
  cost: 1
  keywords: [retain, exhaust]
  values: {block: 8, each: 2, drag: 1}
  effects:
    - {do: remove_status, status: overload, save: heat}
    - {do: block, amount: block + each * heat}
    - {do: status, status: drag, amount: drag, to: all_enemies}
  upgrade: {block: 12, each: 3}

# Charge: bank Energy for one large turn.

trickle_charge:
  name: Trickle Charge
  type: attack
  rarity: common
  class: conduit
  cost: 1
  values: {damage: 14, charge: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: stored_charge, amount: charge}
  upgrade: {damage: 17}

capacitor_bank:
  name: Capacitor Bank
  type: skill
  rarity: uncommon
  class: conduit
  cost: 2
  values: {block: 5, charge: 2}
  effects:
    - {do: block, amount: block}
    - {do: status, status: stored_charge, amount: charge}
  upgrade: {block: 9}
  keywords: [overload]

empty_the_cells:
  name: Empty the Cells
  type: attack
  rarity: uncommon
  class: conduit
  cost: 0
  values: {damage: 3, each: 9}
  effects:
    - {do: damage, to: all_enemies, amount: damage + each * hero.energy}
    - {do: energy, amount: -hero.energy}
  upgrade: {each: 11}

reactor_chapel:
  name: Reactor Chapel
  type: power
  rarity: rare
  class: conduit
  cost: 3
  keywords: [overload]
  values: {energy: 1, draw: 1, burn: 3}
  effects:
    - {do: lose_hp, amount: burn}
  modifiers: {energy: energy, draw: draw}
  upgrade: {cost: 2}

# Shared

static_field:
  name: Static Field
  type: skill
  rarity: uncommon
  class: conduit
  cost: 2
  keywords: [overload]
  values: {block: 13}
  effects:
    - {do: block, amount: block}
  upgrade: {block: 17}

forked_bolt:
  name: Forked Bolt
  type: attack
  rarity: common
  class: conduit
  cost: 1
  values: {damage: 4, hits: 3}
  effects:
    - {do: damage, to: random_enemy, amount: damage, times: hits}
  upgrade: {hits: 4}
  keywords: [overload]

borrowed_dawn:
  name: Borrowed Dawn
  type: skill
  rarity: uncommon
  class: conduit
  cost: 1
  keywords: [overload, exhaust]
  values: {draw: 2, block: 1}
  effects:
    - {do: draw, amount: draw}
    - {do: block, amount: block}
  upgrade: {draw: 3, block: 3}

white_out:
  name: White-Out
  type: attack
  rarity: rare
  class: conduit
  cost: 3
  keywords: [overload, exhaust, unique]
  values: {damage: 23}
  effects:
    - {do: damage, to: all_enemies, amount: damage}
  upgrade: {damage: 29}
