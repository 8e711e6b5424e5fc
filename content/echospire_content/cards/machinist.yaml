# Starters

sentry_turret:
  name: Sentry Turret
  type: skill
  rarity: starter
  class: machinist
  cost: 1
  effects:
    - {do: deploy, construct: sentry_turret}
    - {do: damage, to: random_enemy, amount: damage}
  upgrade: {damage: 7}
  values: {damage: 5}

shield_generator:
  name: Shield Generator
  type: skill
  rarity: starter
  class: machinist
  cost: 1
  effects:
    - {do: deploy, construct: shield_generator}
    - {do: block, amount: block}
  upgrade: {block: 5}
  values: {block: 3}

# Structures: build a lasting grid, repair it and stand behind it.

blast_wall:
  name: Blast Wall
  type: skill
  rarity: common
  class: machinist
  cost: 2
  values: {block: 4}
  effects:
    - {do: deploy, construct: blast_wall}
    - {do: block, amount: block}
  upgrade: {block: 5}

spot_weld:
  name: Spot Weld
  type: skill
  rarity: common
  class: machinist
  cost: 1
  values: {block: 13, repair: 5}
  effects:
    - {do: block, amount: block}
    - {do: heal, to: constructs, amount: repair}
  upgrade: {block: 16}

take_cover:
  name: Take Cover
  type: skill
  rarity: common
  class: machinist
  cost: 1
  values: {block: 6, each: 3}
  effects:
    - {do: block, amount: block + each * hero.constructs}
  upgrade: {block: 9}

mortar_nest:
  name: Mortar Nest
  type: skill
  rarity: uncommon
  class: machinist
  cost: 1
  values: {breach: 1}
  effects:
    - {do: deploy, construct: mortar_nest}
    - {do: status, status: breach, amount: breach, to: all_enemies}
  upgrade: {breach: 2}

thorn_reredos:
  name: Thorn Reredos
  type: skill
  rarity: uncommon
  class: machinist
  cost: 2
  values: {reinforced: 1}
  effects:
    - {do: deploy, construct: thorn_reredos}
    - {do: max_hp, to: constructs, tag: structure, amount: reinforced}
  upgrade: {reinforced: 3}

field_dynamo:
  name: Field Dynamo
  type: skill
  rarity: rare
  class: machinist
  cost: 1
  keywords: [retain, exhaust]
  effects:
    - {do: deploy, construct: field_dynamo}
  upgrade: {}

rail_altar:
  name: Rail Altar
  type: skill
  rarity: rare
  class: machinist
  cost: 2
  values: {cards: 1}
  effects:
    - {do: deploy, construct: rail_altar}
    - {do: status, status: forethought, amount: cards}
  upgrade: {}

# Drones: cheap fliers that act at once and wear out as they work.

cherub_drone:
  name: Cherub Drone
  type: skill
  rarity: common
  class: machinist
  cost: 0
  keywords: [exhaust]
  effects:
    - {do: deploy, construct: cherub_drone}
  upgrade: {keywords: []}

thurible_drone:
  name: Thurible Drone
  type: skill
  rarity: common
  class: machinist
  cost: 1
  values: {drag: 1}
  effects:
    - {do: deploy, construct: thurible_drone}
    - {do: status, status: drag, amount: drag}
  upgrade: {}

swarm_signal:
  name: Swarm Signal
  type: attack
  rarity: common
  class: machinist
  cost: 1
  values: {damage: 11}
  effects:
    - {do: damage, amount: damage}
    - {do: activate, to: constructs, tag: drone}
  upgrade: {damage: 14}

paired_launch:
  name: Paired Launch
  type: skill
  rarity: uncommon
  class: machinist
  cost: 1
  values: {drones: 2}
  effects:
    - {do: deploy, construct: cherub_drone, times: drones}
  upgrade: {}

launch_antiphon:
  name: Launch Antiphon
  type: power
  rarity: uncommon
  class: machinist
  cost: 1
  values: {damage: 5}
  triggers:
    - when: construct_deployed
      effects:
        - {do: damage, to: random_enemy, amount: damage}
  upgrade: {damage: 7}

cherub_foundry:
  name: Cherub Foundry
  type: skill
  rarity: rare
  class: machinist
  cost: 1
  effects:
    - {do: deploy, construct: cherub_foundry}
  upgrade: {}

# Sacrifice: spend Constructs, and deploy them again from the discard pile.

martyr_drone:
  name: Martyr Drone
  type: attack
  rarity: common
  class: machinist
  cost: 1
  values: {damage: 4}
  effects:
    - {do: deploy, construct: martyr_drone}
    - {do: damage, amount: damage}
  upgrade: {damage: 5}

deconsecrate:
  name: Deconsecrate
  type: skill
  rarity: common
  class: machinist
  cost: 0
  values: {block: 12, charge: 1}
  effects:
    - {do: destroy, to: construct}
    - {do: block, amount: block}
    - {do: status, status: stored_charge, amount: charge}
  upgrade: {block: 16}
  keywords: [exhaust]

scuttle:
  name: Scuttle
  type: attack
  rarity: uncommon
  class: machinist
  cost: 0
  values: {damage: 15}
  effects:
    - {do: destroy, to: construct}
    - {do: damage, to: all_enemies, amount: damage}
  upgrade: {damage: 19}

last_service:
  name: Last Service
  type: skill
  rarity: uncommon
  class: machinist
  cost: 0
  values: {firings: 3, draw: 1}
  effects:
    - {do: activate, to: construct, times: firings}
    - {do: destroy, to: construct}
    - {do: draw, amount: draw}
  upgrade: {firings: 4}
  keywords: [exhaust]

machine_requiem:
  name: Machine Requiem
  type: power
  rarity: uncommon
  class: machinist
  cost: 1
  values: {damage: 3, block: 2}
  triggers:
    - when: construct_lost
      effects:
        - {do: damage, to: all_enemies, amount: damage}
        - {do: block, amount: block}
  upgrade: {damage: 5, block: 3}

burnt_offering:
  name: Burnt Offering
  type: attack
  rarity: rare
  class: machinist
  cost: 1
  values: {damage: 15, each: 14}
  effects:
    - {do: destroy, to: constructs, save: offered}
    - {do: damage, amount: damage + each * offered}
  upgrade: {damage: 17, each: 18}

# Shared

rivet_gun:
  name: Rivet Gun
  type: attack
  rarity: common
  class: machinist
  cost: 1
  values: {damage: 11, each: 3}
  effects:
    - {do: damage, amount: damage + each * hero.constructs}
  upgrade: {each: 4, damage: 13}

fire_order:
  name: Fire Order
  type: skill
  rarity: uncommon
  class: machinist
  cost: 1
  values: {draw: 2}
  effects:
    - {do: activate, to: constructs}
    - {do: draw, amount: draw}
  upgrade: {draw: 3}
  keywords: [exhaust]

expanded_grid:
  name: Expanded Grid
  type: power
  rarity: rare
  class: machinist
  cost: 1
  values: {slots: 1, block: 3}
  modifiers: {construct_slots: slots}
  triggers:
    - when: construct_deployed
      effects:
        - {do: block, amount: block}
  upgrade: {cost: 0}
