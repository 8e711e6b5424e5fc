# The Conduit overdraws, and sheds the Overload before it falls due.
otherwise: heuristic

reward:
  - if: hero.deck < 15
    ids: &build [
      absolute_zero, borrowed_dawn, rime_litany, quenching_blow, flash_boil, empty_the_cells,
      reactor_chapel, corona_discharge]
  - {do: done}

shop:
  - {if: action.kind == relic}
  - {if: hero.deck < 15, ids: *build}
  - {do: sell, if: action.rarity == starter and action.damage > 0 and action.damage < 7 and hero.deck > 10}
  - {do: done}
