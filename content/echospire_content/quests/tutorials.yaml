# A tutorial is played without the faction's passive, and unlocks it.

iron_oath:
  name: The Iron Oath
  mode: tutorial
  faction: valerii
  passive: false
  story: >-
    Valerius IX takes no oath from a soldier he has not seen stand. The outer wall is leaking. Go and be part of it.
  ending: >-
    The wall stands, and so do you. The High Commander nods once, and the field closes around you like a second
    skin.
  realms:
    - {map: iron_oath, realms: [], hp_percent: 80, damage_percent: 75}
  rewards: {xp_per_node: 2, xp: 50, currency: 20, unlocks: [valerii_passive]}

calibration_sequence:
  name: The Calibration Sequence
  mode: tutorial
  faction: syntacta
  passive: false
  story: The Arch Logos has a prediction about you, and would like to measure the error.
  ending: >-
    Your results fall within tolerance. A cold thread of data opens behind your eyes, and the next moment is
    legible.
  realms:
    - {map: calibration_sequence, realms: [], hp_percent: 80, damage_percent: 75}
  rewards: {xp_per_node: 2, xp: 50, currency: 20, unlocks: [syntacta_passive]}

gilded_crucible:
  name: The Gilded Crucible
  mode: tutorial
  faction: aethari
  passive: false
  story: Baroness Lux is considering an investment in you. She would like to see how you burn.
  ending: Lux raises her glass. The shard she gives you hurts going down, and never quite stops.
  realms:
    - {map: gilded_crucible, realms: [], hp_percent: 80, damage_percent: 75}
  rewards: {xp_per_node: 2, xp: 50, currency: 20, unlocks: [aethari_passive]}

first_record:
  name: The First Record
  mode: tutorial
  faction: annalis
  passive: false
  story: Olar remembers that you succeeded at this, long ago. All that remains is for you to do it.
  ending: The First Scribe finds your name already in the book. From now on, nothing you have done is out of reach.
  realms:
    - {map: first_record, realms: [], hp_percent: 80, damage_percent: 75}
  rewards: {xp_per_node: 2, xp: 50, currency: 20, unlocks: [annalis_passive]}

chore_list:
  name: The Chore List
  mode: tutorial
  faction: salvari
  passive: false
  story: Kaelen has a few odd jobs written on the back of a ration label. Nothing important, he says.
  ending: >-
    A rattle that the Spire has had for a century is gone. Kaelen shows you how to get one more use out of anything.
  realms:
    - {map: chore_list, realms: [], hp_percent: 80, damage_percent: 75}
  rewards: {xp_per_node: 2, xp: 50, currency: 20, unlocks: [salvari_passive]}
