# The Catalyst lays on Corrosion, and sheds cards to stay alive while it works.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build [
      dissolution, name_the_heresy, weeping_mantle, ripen, slough_skin, etching_needle, acid_spray,
      waste_heat, anointed_edge, collect_the_debt]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
