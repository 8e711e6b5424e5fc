question: Is the Siege Echo dangerous for its HP, or for its rage in a long fight?
policies: regular
runs: 200
variants:
  base:
  never_enraged:
    set: {enemies.siege_echo.values.calm_turns: 99}
grid:
  enemies.siege_echo.hp: [80, 110, 140]
