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
