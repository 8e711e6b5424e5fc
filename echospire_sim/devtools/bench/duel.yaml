# The benchmark fight: a ten-card starter deck against one enemy whose attack grows each turn.
content:
  rules: {breach_percent: 50}
  cards:
    jab:
      {name: Jab, type: attack, rarity: special, cost: 1, effects: [{do: damage, amount: 6}]}
    guard:
      {name: Guard, type: skill, rarity: special, cost: 1, effects: [{do: block, amount: 5}]}
    crack:
      name: Crack
      type: attack
      rarity: special
      cost: 2
      effects:
        - {do: damage, amount: 8}
        - {do: status, status: breach, amount: 2, to: target}
  enemies:
    zealot:
      name: Zealot
      hp: 50
      moves:
        - {if: turn == 1, effects: []}
        - effects: [{do: damage, amount: 6 + 3 * (turn - 2)}]
hero:
  hp: 80
  deck: {jab: 5, guard: 4, crack: 1}
enemies: [zealot]
