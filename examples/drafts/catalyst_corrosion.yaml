# The Catalyst lays on Corrosion, and sheds cards to stay alive while it works.
otherwise: heuristic

reward:
  - if: hero.deck < 15
    ids: &build [
      dissolution, weeping_mantle, ripen, slough_skin, etching_needle, acid_spray, waste_heat,
      ouroboros_gland, anointed_edge]
  - {do: done}

shop:
  - {if: action.kind == relic}
  - {if: hero.deck < 15, ids: *build}
  - {do: sell, if: action.rarity == starter and action.damage > 0 and action.damage < 7 and hero.deck > 10}
  - {do: done}
