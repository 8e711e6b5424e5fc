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

live_wire:
  name: Live Wire
  type: attack
  rarity: common
  class: conduit
  cost: 2
  keywords: [overload]
  values: {damage: 18}
  effects:
    - {do: damage, amount: damage}
  upgrade: {damage: 24}

static_field:
  name: Static Field
  type: skill
  rarity: common
  class: conduit
  cost: 2
  keywords: [overload]
  values: {block: 14}
  effects:
    - {do: block, amount: block}
  upgrade: {block: 18}

coolant_flush:
  name: Coolant Flush
  type: skill
  rarity: common
  class: conduit
  cost: 0
  values: {cooled: 2, draw: 1}
  effects:
    - {do: remove_status, status: overload, amount: cooled}
    - {do: draw, amount: draw}
  upgrade: {cooled: 4}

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

redline:
  name: Redline
  type: attack
  rarity: uncommon
  class: conduit
  cost: 0
  values: {damage: 4, each: 4}
  effects:
    - {do: damage, amount: damage + each * hero.overload}
  upgrade: {each: 6}

capacitor_bank:
  name: Capacitor Bank
  type: skill
  rarity: uncommon
  class: conduit
  cost: 1
  values: {block: 6, charge: 2}
  effects:
    - {do: block, amount: block}
    - {do: status, status: stored_charge, amount: charge}
  upgrade: {block: 10}

heat_sink:
  name: Heat Sink
  type: power
  rarity: uncommon
  class: conduit
  cost: 1
  values: {block: 3}
  triggers:
    - when: overloaded
      effects:
        - {do: block, amount: block * event.amount}
  upgrade: {block: 4}

white_out:
  name: White-Out
  type: attack
  rarity: rare
  class: conduit
  cost: 4
  keywords: [overload]
  values: {damage: 34, drag: 2}
  effects:
    - {do: damage, to: all_enemies, amount: damage}
    - {do: status, status: drag, amount: drag, to: all_enemies}
  upgrade: {damage: 44}
