votive_charge:
  name: Votive Charge
  rarity: common
  values: {damage: 16}
  effects:
    - {do: damage, amount: damage}

ampoule_of_plate:
  name: Ampoule of Plate
  rarity: common
  values: {block: 12}
  effects:
    - {do: block, amount: block}

vesper_salts:
  name: Vesper Salts
  rarity: common
  values: {draw: 3}
  effects:
    - {do: draw, amount: draw}

choking_incense:
  name: Choking Incense
  rarity: common
  values: {drag: 2, breach: 2}
  effects:
    - {do: status, status: drag, amount: drag, to: all_enemies}
    - {do: status, status: breach, amount: breach, to: all_enemies}

wafer_cell:
  name: Wafer Cell
  rarity: uncommon
  values: {energy: 2}
  effects:
    - {do: energy, amount: energy}

menders_unction:
  name: Mender's Unction
  rarity: uncommon
  values: {percent: 20}
  effects:
    - {do: heal, amount: hero.max_hp * percent / 100}

zealots_tincture:
  name: Zealot's Tincture
  rarity: uncommon
  values: {strength: 2}
  effects:
    - {do: status, status: strength, amount: strength}

stopped_clock:
  name: Stopped Clock
  rarity: rare
  effects:
    - {do: status, status: stasis, to: all_enemies}

bottled_noon:
  name: Bottled Noon
  rarity: rare
  values: {damage: 22}
  effects:
    - {do: damage, to: all_enemies, amount: damage}
