wolf:
  name: Wolf
  hp: 30
  moves:
    - {id: bite, weight: 2, if: streak.bite < 2, effects: [{do: damage, amount: 9}]}
    - {id: howl, weight: 1, effects: [{do: status, status: might, amount: 2}]}

ogre:
  name: Ogre
  hp: 120
  moves:
    - cycle:
        - {id: club, effects: [{do: damage, amount: 15}]}
        - {id: roar, effects: [{do: status, status: might, amount: 3}, {do: block, amount: 8}]}
