weight_of_the_shield:
  name: The Weight of the Shield
  story: A barrier flickers over a huddle of strangers. Fresh cells would cost you, and the front is not waiting.
  values: {gold: 15, block: 8}
  options:
    - id: reinforce
      name: Reinforce the barrier
      effects: [{do: lose_gold, amount: gold}, {do: status, status: fortified, amount: block}]
    - {id: press_forward, name: Press forward, effects: [{do: create, card: iron_discipline}]}
  locked: [values.gold, values.block]

cost_of_variables:
  name: The Cost of Variables
  story: A broken drone lies across the data you came for. The ledger values it at nothing. It is still trying to work.
  values: {energy: 1}
  options:
    - id: repair_drone
      name: Repair the drone
      effects: [{do: status, status: drained, amount: energy}, {do: status, status: unit_447}]
    - {id: take_fragment, name: Take the fragment, effects: [{do: create, card: optimised_draw}]}
  locked: [values.energy]

luxs_wager:
  name: Lux's Wager
  story: Two vials wait on a tray, one red and one gold. Somewhere, the Baroness has money on your choice.
  values: {hp: 10, attacks: 3, heal: 15}
  options:
    - id: red_vial
      name: Drink the red vial
      effects: [{do: lose_hp, amount: hp}, {do: status, status: red_vial, amount: attacks}]
    - {id: gold_vial, name: Drink the gold vial, effects: [{do: heal, amount: heal}]}
  locked: [values.hp, values.attacks, values.heal]

archivists_dilemma:
  name: The Archivist's Dilemma
  story: >-
    One record can be saved before the shelf dissolves. One is a soldier's training.
    The other is somebody's grandmother.
  values: {max_hp: 3}
  options:
    - {id: archive_memory, name: Archive the memory, effects: [{do: max_hp, amount: max_hp}]}
    - {id: take_core, name: Take the data-core, effects: [{do: create, card: borrowed_knowledge}]}
  locked: [values.max_hp]

honest_thief:
  name: The Honest Thief
  story: The coupler would fit your rig perfectly. It is also running the lights for a whole corridor.
  values: {gold: 25}
  options:
    - {id: take_coupler, name: Take the coupler, effects: [{do: create, card: jury_rigged_coupler}]}
    - {id: leave_it, name: Leave it, effects: [{do: gold, amount: gold}]}
  locked: [values.gold]

backward_foundry:
  name: The Backward Foundry
  story: Swords go in at one end and ore comes out at the other. The smith will run it either way, for a fee.
  values: {unmake_gold: 40, temper_gold: 25, hp: 4, wage: 130, heal: 13}
  options:
    - {id: unmake, name: Have something unmade, effects: [{do: lose_gold, amount: unmake_gold}, {do: remove}]}
    - {id: temper, name: Have something tempered, effects: [{do: lose_gold, amount: temper_gold}, {do: upgrade}]}
    - {id: work, name: Work the bellows, effects: [{do: lose_hp, amount: hp}, {do: gold, amount: wage}]}
    - {id: leave, name: Warm yourself and walk on, effects: [{do: heal, amount: heal}]}

mirror_well:
  name: The Mirror Well
  story: Whatever is lowered into the water comes up twice. The rope is tied to your wrist.
  values: {hp: 7, least: 4, most: 14}
  options:
    - {id: lower, name: Lower something precious, effects: [{do: lose_hp, amount: hp}, {do: copy}]}
    - {id: drink, name: Drink, effects: [{do: heal, amount: "roll(least, most)"}]}

last_sentinels_shrine:
  name: The Sentinels' Shrine
  story: Five statues stood here. One has been chiselled away, and it is the only one with fresh flowers.
  values: {offering: 30, max_hp: 4, block: 28, gold: 275}
  options:
    - id: offer
      name: Leave an offering
      effects: [{do: lose_gold, amount: offering}, {do: max_hp, amount: max_hp}]
    - {id: pray, name: Keep a vigil, effects: [{do: status, status: fortified, amount: block}]}
    - id: rob
      name: Prise out the founders' eyes
      effects: [{do: gold, amount: gold}, {do: create, card: structural_guilt}]

graft_clinic:
  name: The Graft Clinic
  story: The surgeon has a drawer of organs from versions of you who no longer need them.
  values: {fee: 35, heal: 22, max_hp: 8, chance: 40, sold: 3, gold: 80}
  options:
    - {id: patch, name: Pay for repairs, effects: [{do: lose_gold, amount: fee}, {do: heal, amount: heal}]}
    - id: trial
      name: Volunteer for the trial
      effects:
        - {do: max_hp, amount: max_hp}
        - {do: create, card: rift_sickness, if: "roll(1, 100) <= chance"}
    - {id: donate, name: Sell to the drawer, effects: [{do: max_hp, amount: -sold}, {do: gold, amount: gold}]}

frozen_volley:
  name: The Frozen Volley
  story: A battle hangs in a stasis field, an instant from its end. The best weapon is behind the most bullets.
  values: {least: 2, most: 8}
  options:
    - id: centre
      name: Thread your way to the centre
      requires: hero.hp > most
      effects: [{do: lose_hp, amount: "roll(least, most)"}, {do: create, rarity: rare}]
    - {id: edge, name: Pick a pocket at the edge, effects: [{do: consumable, rarity: common}]}

deserters_fire:
  name: The Deserters' Fire
  story: Soldiers of four houses share one pot. There is a bounty on each of them, and a place for you.
  values: {heal: 12, bounty: 140, alarm: 1, fee: 20}
  options:
    - {id: eat, name: Sit and eat, effects: [{do: heal, amount: heal}]}
    - {id: learn, name: Pay for a lesson, effects: [{do: lose_gold, amount: fee}, {do: upgrade}]}
    - id: inform
      name: Signal the patrols
      effects: [{do: gold, amount: bounty}, {do: status, status: expected, amount: alarm}]

tomorrows_pawnshop:
  name: Tomorrow's Pawnshop
  story: The broker lends against things you have not done yet. He already has your signature.
  values: {gold: 20, energy: 1, cards: 2, price: 85}
  options:
    - id: pawn
      name: Pawn your next good morning
      effects:
        - {do: gold, amount: gold}
        - {do: status, status: drained, amount: energy}
        - {do: status, status: browned_out, amount: cards}
    - id: redeem
      name: Redeem a stranger's pledge
      effects: [{do: lose_gold, amount: price}, {do: relic, rarity: common}]
    - {id: leave, name: Deny the signature}

forgetting_rain:
  name: The Forgetting Rain
  story: It falls upward through the gallery, and takes a little of whatever it touches.
  values: {max_hp: 3, hp: 6, bottles: 2, energy: 1}
  options:
    - {id: stand, name: Stand in it, effects: [{do: max_hp, amount: -max_hp}, {do: remove}]}
    - id: bottle
      name: Bottle some
      effects: [{do: lose_hp, amount: hp}, {do: consumable, rarity: uncommon, times: bottles}]
    - {id: shelter, name: Wait it out, effects: [{do: status, status: primed, amount: energy}]}
