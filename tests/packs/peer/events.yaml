strongbox:
  name: Strongbox
  weight: 0
  effects:
    - {do: relic, rarity: common, if: "roll(1, 100) <= 49", save: first}
    - {do: relic, rarity: uncommon, if: "not first and roll(1, 100) <= 82", save: second}
    - {do: relic, rarity: rare, if: not first and not second}

picnic:
  name: Picnic
  options:
    - {id: snack, name: Snack, effects: [{do: heal, amount: hero.max_hp / 3}]}
    - {id: feast, name: Feast, effects: [{do: max_hp, amount: 5}]}

pedlar:
  name: Pedlar
  options:
    - {id: salve, name: Buy a salve, effects: [{do: lose_gold, amount: 35}, {do: heal, amount: hero.max_hp / 4}]}
    - {id: lighten, name: Lighten the load, effects: [{do: lose_gold, amount: 50}, {do: remove}]}
    - {id: leave, name: Leave}

kiln:
  name: Kiln
  options:
    - id: enter
      name: Step inside
      effects: [{do: lose_hp, amount: hero.max_hp / 5}, {do: upgrade, cards: random, amount: 2}]
    - {id: leave, name: Leave}

bog:
  name: Bog
  options:
    - {id: wade, name: Wade in, effects: [{do: lose_hp, amount: 11}, {do: gold, amount: 75}]}
    - {id: skirt, name: Go round, effects: [{do: lose_gold, amount: "roll(20, 50)"}]}
