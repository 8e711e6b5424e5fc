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

many_mouths:
  name: Many Mouths
  type: attack
  rarity: special
  cost: 1
  anomaly: {weight: 2}
  values: {damage: 4, hits: 4}
  effects:
    - {do: damage, to: random_enemy, amount: damage, times: hits}

bile_baptism:
  name: Bile Baptism
  type: skill
  rarity: special
  cost: 1
  anomaly: {weight: 2}
  values: {corrosion: 6}
  effects:
    - {do: status, status: corrosion, amount: corrosion}

bramble_ribs:
  name: Bramble Ribs
  type: skill
  rarity: special
  cost: 1
  anomaly: {weight: 2}
  values: {block: 10, barbs: 4}
  effects:
    - {do: block, amount: block}
    - {do: status, status: barbs, amount: barbs}

wrong_angle:
  name: Wrong Angle
  type: skill
  rarity: special
  cost: 0
  anomaly: {weight: 1}
  values: {evasion: 1, draw: 1}
  effects:
    - {do: status, status: evasion, amount: evasion}
    - {do: draw, amount: draw}

borrowed_arm:
  name: Borrowed Arm
  type: attack
  rarity: special
  cost: 1
  anomaly: {weight: 2}
  values: {damage: 10, strength: 1}
  effects:
    - {do: damage, amount: damage}
    - {do: status, status: strength, amount: strength}

budding_twin:
  name: Budding Twin
  type: attack
  rarity: special
  cost: 0
  anomaly: {weight: 2}
  values: {damage: 7, block: 5}
  effects:
    - {do: damage, amount: damage}
    - {do: block, amount: block}

# Legendary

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

seraph_of_rot:
  name: Seraph of Rot
  type: skill
  rarity: special
  cost: 2
  anomaly: {weight: 1, legendary: true}
  values: {corrosion: 7, drag: 2}
  effects:
    - {do: status, status: corrosion, amount: corrosion, to: all_enemies}
    - {do: status, status: drag, amount: drag, to: all_enemies}

thousand_handed:
  name: The Thousand-Handed
  type: attack
  rarity: special
  cost: 2
  anomaly: {weight: 1, legendary: true}
  values: {damage: 5, hits: 5, breach: 2}
  effects:
    - {do: damage, amount: damage, times: hits}
    - {do: status, status: breach, amount: breach}
