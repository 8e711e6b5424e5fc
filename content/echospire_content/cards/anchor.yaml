# Starters

plant_feet:
  name: Plant Feet
  type: skill
  rarity: starter
  class: anchor
  cost: 1
  values: {block: 4, density: 3}
  effects:
    - {do: block, amount: block}
    - {do: status, status: density, amount: density}
  upgrade: {block: 6}

pressure_release:
  name: Pressure Release
  type: attack
  rarity: starter
  class: anchor
  cost: 1
  values: {damage: 4, each: 2}
  effects:
    - {do: vent, save: mass}
    - {do: damage, amount: damage + each * mass}
  upgrade: {each: 3}

# Grav-Tech: build Density, hold it, and keep Block from turn to turn.

ballast_punch:
  name: Ballast Punch
  type: attack
  rarity: common
  class: anchor
  cost: 1
  values: {damage: 16, density: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: density, amount: density}
  upgrade: {damage: 19}

bulkhead:
  name: Bulkhead
  type: skill
  rarity: common
  class: anchor
  cost: 2
  values: {block: 10, density: 2}
  effects:
    - {do: status, status: density, amount: density}
    - {do: block, amount: block + hero.density}
  upgrade: {block: 14}

dead_weight:
  name: Dead Weight
  type: attack
  rarity: common
  class: anchor
  cost: 1
  values: {damage: 16}
  effects:
    - {do: damage, amount: damage + hero.density}
  upgrade: {damage: 20}

shield_ram:
  name: Shield Ram
  type: attack
  rarity: uncommon
  class: anchor
  cost: 1
  values: {damage: 3}
  effects:
    - {do: damage, amount: damage + hero.block}
  upgrade: {cost: 0}

lead_vestments:
  name: Lead Vestments
  type: power
  rarity: uncommon
  class: anchor
  cost: 1
  values: {kept: 5, bonus: 1}
  modifiers: {block_kept: kept, block_bonus: bonus}
  upgrade: {bonus: 2}

halo_of_debris:
  name: Halo of Debris
  type: power
  rarity: uncommon
  class: anchor
  cost: 1
  values: {damage: 5, divisor: 2}
  triggers:
    - when: turn_end
      effects:
        - {do: damage, to: all_enemies, amount: damage + hero.density / divisor}
  upgrade: {damage: 7}

accretion:
  name: Accretion
  type: power
  rarity: rare
  class: anchor
  cost: 1
  values: {density: 1, block: 3}
  triggers:
    - when: turn_end
      effects:
        - {do: status, status: density, amount: density}
        - {do: block, amount: block}
  upgrade: {density: 2}

load_bearing_saint:
  name: Load-Bearing Saint
  type: skill
  rarity: rare
  class: anchor
  cost: 2
  values: {block: 7}
  effects:
    - {do: block, amount: block}
    - {do: block, amount: hero.block}
  upgrade: {block: 10}

# Finishers: gather Density quickly and Vent it.

take_on_mass:
  name: Take On Mass
  type: skill
  rarity: common
  class: anchor
  cost: 0
  values: {density: 2, cards: 1}
  effects:
    - {do: status, status: density, amount: density}
    - {do: status, status: forethought, amount: cards}
  upgrade: {density: 4}

piston_psalm:
  name: Piston Psalm
  type: attack
  rarity: common
  class: anchor
  cost: 1
  values: {most: 3, damage: 4, hits: 2}
  effects:
    - {do: vent, amount: most, save: mass}
    - {do: damage, amount: damage, times: hits + mass}
  upgrade: {damage: 5}

blowoff_valve:
  name: Blow-Off Valve
  type: skill
  rarity: common
  class: anchor
  cost: 1
  values: {block: 10, each: 4}
  effects:
    - {do: vent, save: mass}
    - {do: block, amount: block + each * mass}
  upgrade: {block: 13}

gravity_well:
  name: Gravity Well
  type: attack
  rarity: uncommon
  class: anchor
  cost: 2
  values: {damage: 21, each: 3}
  effects:
    - {do: vent, save: mass}
    - {do: damage, to: all_enemies, amount: damage + each * mass}
  upgrade: {each: 4}

crush_depth:
  name: Crush Depth
  type: attack
  rarity: uncommon
  class: anchor
  cost: 1
  values: {most: 4, damage: 13, each: 3, divisor: 2}
  effects:
    - {do: vent, amount: most, save: mass}
    - {do: damage, amount: damage + each * mass}
    - {do: status, status: breach, amount: mass / divisor}
  upgrade: {damage: 17}

organ_of_vents:
  name: Organ of Vents
  type: power
  rarity: uncommon
  class: anchor
  cost: 1
  values: {block: 4, density: 2}
  triggers:
    - when: vented
      effects:
        - {do: block, amount: block}
        - {do: status, status: density, amount: density}
  upgrade: {block: 6, density: 3}

core_collapse:
  name: Core Collapse
  type: attack
  rarity: rare
  class: anchor
  cost: 2
  values: {damage: 16, each: 3}
  effects:
    - {do: vent, save: mass}
    - {do: damage, amount: damage + each * mass}
    - {do: block, amount: mass}
  upgrade: {each: 4}

escape_velocity:
  name: Escape Velocity
  type: skill
  rarity: rare
  class: anchor
  cost: 0
  keywords: [exhaust, unique]
  values: {divisor: 4, draw: 2}
  effects:
    - {do: vent, save: mass}
    - {do: energy, amount: mass / divisor}
    - {do: draw, amount: draw}
  upgrade: {divisor: 3, draw: 3}

# Challenge: Intercept the blows and make the attacker pay for them.

challenge:
  name: Challenge
  type: skill
  rarity: common
  class: anchor
  cost: 1
  values: {block: 6, drag: 1}
  effects:
    - {do: block, amount: block}
    - {do: status, status: intercept}
    - {do: status, status: drag, amount: drag, to: all_enemies}
  upgrade: {block: 9}

answer_the_bell:
  name: Answer the Bell
  type: attack
  rarity: common
  class: anchor
  cost: 1
  values: {block: 4, damage: 12}
  effects:
    - {do: block, amount: block, if: target.attacking}
    - {do: damage, amount: damage}
  upgrade: {block: 6, damage: 14}

penitents_spikes:
  name: Penitent's Spikes
  type: skill
  rarity: common
  class: anchor
  cost: 1
  values: {block: 9, barbs: 2}
  effects:
    - {do: block, amount: block}
    - {do: status, status: barbs, amount: barbs}
    - {do: status, status: intercept}
  upgrade: {block: 11, barbs: 3}

recoil_plating:
  name: Recoil Plating
  type: power
  rarity: uncommon
  class: anchor
  cost: 1
  values: {damage: 5}
  triggers:
    - when: attacked
      effects:
        - {do: damage, to: target, amount: damage}
  upgrade: {damage: 7}

come_all_ye:
  name: Come All Ye
  type: skill
  rarity: uncommon
  class: anchor
  cost: 1
  values: {block: 4, each: 4}
  effects:
    - {do: status, status: intercept}
    - {do: block, amount: block + each * enemies}
  upgrade: {block: 6, each: 5}

martyrs_engine:
  name: Martyr's Engine
  type: power
  rarity: rare
  class: anchor
  cost: 1
  values: {strength: 2}
  triggers:
    - when: turn_end
      effects:
        - {do: status, status: intercept}
    - when: attacked
      limit: 1
      per: turn
      effects:
        - {do: status, status: strength, amount: strength}
  upgrade: {cost: 0}
