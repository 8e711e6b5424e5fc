# The Anchor takes the blows on purpose, and Vents the Density that they bring.
otherwise: heuristic

reward:
  - if: hero.deck < 15
    ids: &build [
      core_collapse, organ_of_vents, escape_velocity, challenge, blowoff_valve, come_all_ye, crush_depth,
      piston_psalm, martyrs_engine]
  - {do: done}

shop:
  - {if: action.kind == relic}
  - {if: hero.deck < 15, ids: *build}
  - {do: sell, if: action.rarity == starter and action.damage > 0 and action.damage < 7 and hero.deck > 10}
  - {do: done}
