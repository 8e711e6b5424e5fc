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
  story: One record can be saved before the shelf dissolves. One is a soldier's training. The other is somebody's grandmother.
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

distress_signal:
  name: Distress Signal
  transit: true
  story: Someone is calling from a pocket of the tunnel wall. Reaching in will hurt.
  values: {hp: 6, gold: 40}
  options:
    - {id: answer, name: Reach in, effects: [{do: lose_hp, amount: hp}, {do: gold, amount: gold}]}
    - {id: ignore, name: Keep moving}

void_salvage:
  name: Void Salvage
  transit: true
  story: A wreck tumbles past, close enough for one grab.
  values: {gold: 20}
  options:
    - {id: cargo, name: Grab the cargo, effects: [{do: gold, amount: gold}]}
    - {id: armoury, name: Grab the armoury, effects: [{do: create, rarity: uncommon}]}

echo_ambush:
  name: Echo Ambush
  transit: true
  story: The tunnel folds shut, and it has not folded shut on you alone.
  effects: [{do: fight, encounter: tunnel_ambush}]
