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

tunnel_toll:
  name: Tunnel Toll
  transit: true
  story: Somebody has strung a chain across the space between two places.
  values: {toll: 40}
  options:
    - {id: pay, name: Pay, effects: [{do: lose_gold, amount: toll}]}
    - {id: refuse, name: Refuse, effects: [{do: fight, encounter: toll_collectors}]}

slack_hour:
  name: The Slack Hour
  transit: true
  story: The tether goes loose, and for an hour nothing anywhere is happening.
  values: {heal: 6, draw: 3}
  options:
    - {id: sleep, name: Sleep, effects: [{do: heal, amount: heal}]}
    - id: study
      name: Study the way ahead
      effects: [{do: reveal_map}, {do: status, status: clear_headed, amount: draw}]

shear_front:
  name: Shear Front
  transit: true
  story: Two realities are passing in opposite directions, and the tunnel runs between them.
  values: {least: 2, most: 13, noise: 2}
  options:
    - id: ride
      name: Ride the edge
      requires: hero.hp > most
      effects: [{do: lose_hp, amount: "roll(least, most)"}, {do: upgrade, cards: random}]
    - {id: brace, name: Curl up and wait, effects: [{do: status, status: jammed, amount: noise}]}
