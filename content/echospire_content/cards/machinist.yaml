sentry_turret:
  name: Sentry Turret
  type: skill
  rarity: starter
  class: machinist
  cost: 1
  effects:
    - {do: deploy, construct: sentry_turret}
  upgrade: {}

shield_generator:
  name: Shield Generator
  type: skill
  rarity: starter
  class: machinist
  cost: 1
  effects:
    - {do: deploy, construct: shield_generator}
  upgrade: {}

blast_wall:
  name: Blast Wall
  type: skill
  rarity: common
  class: machinist
  cost: 1
  effects:
    - {do: deploy, construct: blast_wall}
  upgrade: {}

rivet_gun:
  name: Rivet Gun
  type: attack
  rarity: common
  class: machinist
  cost: 1
  values: {damage: 5, each: 3}
  effects:
    - {do: damage, amount: damage + each * hero.constructs}
  upgrade: {each: 4, damage: 7}

spot_weld:
  name: Spot Weld
  type: skill
  rarity: common
  class: machinist
  cost: 1
  values: {block: 7, repair: 5}
  effects:
    - {do: block, amount: block}
    - {do: heal, to: constructs, amount: repair}
  upgrade: {block: 10}

take_cover:
  name: Take Cover
  type: skill
  rarity: common
  class: machinist
  cost: 1
  values: {block: 4, each: 3}
  effects:
    - {do: block, amount: block + each * hero.constructs}
  upgrade: {block: 7}

mortar_nest:
  name: Mortar Nest
  type: skill
  rarity: uncommon
  class: machinist
  cost: 2
  effects:
    - {do: deploy, construct: mortar_nest}
  upgrade: {}

fire_order:
  name: Fire Order
  type: skill
  rarity: uncommon
  class: machinist
  cost: 1
  values: {draw: 1}
  effects:
    - {do: activate, to: constructs}
    - {do: draw, amount: draw}
  upgrade: {cost: 0}

scuttle:
  name: Scuttle
  type: attack
  rarity: uncommon
  class: machinist
  cost: 0
  values: {damage: 14}
  effects:
    - {do: destroy, to: construct}
    - {do: damage, to: all_enemies, amount: damage}
  upgrade: {damage: 19}

field_dynamo:
  name: Field Dynamo
  type: skill
  rarity: rare
  class: machinist
  cost: 1
  effects:
    - {do: deploy, construct: field_dynamo}
  upgrade: {}

expanded_grid:
  name: Expanded Grid
  type: power
  rarity: rare
  class: machinist
  cost: 1
  values: {slots: 2, block: 4}
  modifiers: {construct_slots: slots}
  triggers:
    - when: construct_deployed
      effects:
        - {do: block, amount: block}
  upgrade: {cost: 0}
