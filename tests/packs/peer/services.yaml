sleep: {name: Sleep, points: 1, effects: [{do: heal, amount: hero.max_hp * 30 / 100 + run.comfort}]}
sharpen: {name: Sharpen, points: 1, requires: hero.upgradable, effects: [{do: upgrade}]}
