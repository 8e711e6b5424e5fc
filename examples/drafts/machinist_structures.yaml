# The Machinist builds a lasting grid, and stands behind it.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build
      [expanded_grid, rail_altar, blast_wall, name_the_heresy, fire_order, mortar_nest, thorn_reredos,
       tangle_line, book_of_hours, last_service]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
