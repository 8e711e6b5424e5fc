# The Catalyst lays on Corrosion, and sheds cards to stay alive while it works.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build
      [dissolution, name_the_heresy, second_wind, weeping_mantle, ripen, slough_skin, etching_needle,
       waste_heat, anointed_edge, tangle_line, collect_the_debt, saint_of_leftovers]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
