# Plays every class from what cards do, and names no content. Golden baselines of format 1 were played by this script.
otherwise: pass

fight:
  - {do: ultimate, if: action.damage >= 30 and (action.last_hp == 0 or incoming >= hero.hp)}
  - {do: ultimate, if: action.mutate > 0 and hero.mutable >= 3}
  - {do: play, if: action.energy > 0 and action.hp_cost < hero.hp}
  - {do: innate, if: action.mutate + action.activate > 0}
  - {do: passive, if: hero.energy >= 2}
  - do: play
    if: action.damage >= target.hp + target.block and action.damage > 0 and action.hp_cost < hero.hp
    best: -action.cost
  - if: incoming > 0
    then:
      - {do: use, if: incoming * 3 >= hero.hp, best: -target.hp}
      - {do: play, if: action.lasting and incoming * 6 < hero.hp and action.cost <= hero.energy}
      - do: play
        if: action.block > 0 and incoming >= 4 and action.cost <= hero.energy
        best: min(action.block, incoming) * 4 / (action.cost + 1)
  - {do: play, if: action.lasting and action.cost <= hero.energy, best: -target.hp}
  - {do: play, if: action.cost == 0 and action.sacrifice == 0 and action.hp_cost * 5 < hero.hp, best: -target.hp}
  - do: play
    if: action.cost <= hero.energy + 2 - hero.overload and action.hp_cost * 5 < hero.hp and action.sacrifice == 0
    best: (action.damage + action.later_damage + action.area_damage) * 400 / (action.cost + 1) - target.hp
  - {do: innate, if: incoming > 0 or action.overload < 0}

pick:
  - {if: action.keeps, best: action.damage + action.block + 5 * action.lasting}
  - {if: action.type == scar}
  - {if: action.rarity == starter}

option:
  - if: action.scar == 0 and action.hp_cost * 4 < hero.hp
    best: 30 * action.relic + 15 * action.upgrade + action.gold / 3 + action.heal - action.hp_cost

route:
  - {ids: [sanctuary], if: hero.hp * 2 < hero.max_hp}
  - {ids: [shop], if: hero.gold >= 150}
  - {ids: [elite], if: hero.hp * 10 >= hero.max_hp * 8}
  - {ids: [skirmish, anomaly, protection, sanctuary, shop]}

reward:
  - if: hero.deck < 22
    best: >-
      (action.damage + action.block + 3 * (action.later_damage + action.later_block)) * 2 / (action.cost + 1)
      + 4 * action.rarity

shop:
  - {do: sell, if: action.rarity == starter and action.damage > 0 and hero.deck > 13}
  - {if: action.kind == relic}
  - {if: action.kind == card and action.rarity == rare}
  - {do: splice, if: action.splice == damage and action.damage >= 10 and hero.gold >= 200}

sanctuary:
  - {if: action.heal > 0 and hero.hp * 10 < hero.max_hp * 6}
  - {if: action.upgrade > 0}
  - {if: action.heal > 0 and hero.hp < hero.max_hp}
  - {if: action.hp_cost == 0}
