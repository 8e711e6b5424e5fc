stasis_field_calibration:
  name: Stasis Field Calibration
  type: StasisCalibration
  story: Three pylons hold the breach shut, and they will only wake in the order that they were built.
  hint: Find the order by trying it. A wrong pylon puts all three back to sleep.
  riddle: sequence
  slots: [pylon_a, pylon_b, pylon_c]
  turns: 5
  values: {block: 10, damage: 5}
  success: [{do: status, status: fortified, amount: block}]
  failure: [{do: lose_hp, amount: damage}]
  locked: [turns, values.block, values.damage]

logic_cascade:
  name: Logic Cascade
  type: SyntactaLogicCascade
  story: Half of a proof survives in the array. It would like to be finished.
  hint: Two steps and the rule are shown. Ascending and descending wrap around; mirror goes 0, 3, 1, 2 from the start.
  riddle: pattern
  slots: [alpha, beta, gamma, delta]
  turns: 4
  shown: 2
  patterns:
    ascending: [0, 1, 2, 3]
    descending: [0, 3, 2, 1]
    mirror: [0, 3, 1, 2]
  values: {draw: 2, discard: 2}
  success: [{do: status, status: clear_headed, amount: draw}]
  failure: [{do: status, status: scrambled, amount: discard}]
  locked: [turns, shown, values.draw, values.discard]

echo_shard_distillation:
  name: Echo Shard Distillation
  type: AethariDistillation
  story: Four veins run into the still. Two are worth a fortune, and two are plumbing.
  hint: Tap both live veins. A cold one seals for good, and a second cold one ends the harvest.
  riddle: set
  slots: [vein_prime, vein_echo, vein_flux, vein_resonance]
  turns: 4
  needed: 2
  mistakes: 2
  once: true
  values: {percent: 15, hp: 8}
  success: [{do: status, status: shard_augment, amount: percent}]
  failure: [{do: lose_hp, amount: hp}]
  locked: [turns, needed, values.percent, values.hp]

soul_data_recovery:
  name: Soul-Data Recovery
  type: AnnalisSoulDataRecovery
  story: Five lives lie in the reader. Three of them were lived.
  hint: Seal all three true fragments. Each false one costs a turn, and on the third turn a true one is lost.
  riddle: set
  slots: [frag_i, frag_ii, frag_iii, frag_iv, frag_v]
  turns: 7
  needed: 3
  drift_turns: [3, 5, 7]
  once: true
  values: {purged: 1}
  success: [{do: create, card: echo_recall}]
  failure: [{do: remove, cards: random, only: card.type != scar, amount: purged}]
  locked: [turns, needed, drift_turns.0, drift_turns.1, drift_turns.2, values.purged]

power_re_route:
  name: Power Re-Route
  type: SalvariPowerReroute
  story: The job is to steal some current. That it has to pass through a hospital on the way is a coincidence.
  hint: Both ends are wired already. Find the two junctions between them.
  riddle: set
  slots: [source, branch_a, branch_b, junction, bypass, sink]
  given: [source, sink]
  turns: 8
  needed: 2
  values: {energy: 1, cards: 1}
  success: [{do: status, status: primed, amount: energy}]
  failure: [{do: status, status: browned_out, amount: cards}]
  locked: [turns, needed, values.energy, values.cards]
