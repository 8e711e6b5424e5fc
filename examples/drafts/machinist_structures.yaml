# The Machinist builds a lasting grid, and stands behind it.
otherwise: heuristic

reward:
  - if: hero.deck < 15
    ids: &build [
      rail_altar, expanded_grid, blast_wall, fire_order, thorn_reredos, mortar_nest, rivet_gun,
      take_cover, field_dynamo]
  - {do: done}

shop:
  - {if: action.kind == relic}
  - {if: hero.deck < 15, ids: *build}
  - {do: sell, if: action.rarity == starter and action.damage > 0 and action.damage < 7 and hero.deck > 10}
  - {do: done}
