# What cards mutate into. Every Anomaly has Exhaust.

hungry_light:
  name: Hungry Light
  type: attack
  rarity: special
  cost: 0
  anomaly: {weight: 1}
  values: {damage: 20, heal: 2}
  effects:
    - {do: damage, amount: damage}
    - {do: heal, amount: heal}
  locked: [cost, values.damage]

bone_lance:
  name: Bone Lance
  type: attack
  rarity: special
  cost: 1
  anomaly: {weight: 3}
  values: {damage: 14, breach: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: breach, amount: breach}

glass_carapace:
  name: Glass Carapace
  type: skill
  rarity: special
  cost: 1
  anomaly: {weight: 3}
  values: {block: 14}
  effects:
    - {do: block, amount: block}

spore_burst:
  name: Spore Burst
  type: attack
  rarity: special
  cost: 1
  anomaly: {weight: 2}
  values: {damage: 9, drag: 1}
  effects:
    - {do: damage, to: all_enemies, amount: damage}
    - {do: status, status: drag, amount: drag, to: all_enemies}

extra_heart:
  name: Extra Heart
  type: skill
  rarity: special
  cost: 0
  anomaly: {weight: 2}
  values: {energy: 1, draw: 2}
  effects:
    - {do: energy, amount: energy}
    - {do: draw, amount: draw}

sun_eater:
  name: Sun Eater
  type: attack
  rarity: special
  cost: 2
  anomaly: {weight: 1, legendary: true}
  values: {damage: 20}
  effects:
    - {do: damage, to: all_enemies, amount: damage}

unbroken_shell:
  name: Unbroken Shell
  type: skill
  rarity: special
  cost: 2
  anomaly: {weight: 1, legendary: true}
  values: {block: 20, strength: 1}
  effects:
    - {do: block, amount: block}
    - {do: status, status: strength, amount: strength}
