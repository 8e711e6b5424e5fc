rest: {name: Rest, points: 1, effects: [{do: heal, amount: 18}]}
drill: {name: Drill, points: 1, requires: hero.upgradable, effects: [{do: upgrade}]}
