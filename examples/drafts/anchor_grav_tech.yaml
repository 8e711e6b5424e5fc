# The Anchor holds its Density, and keeps Block from turn to turn.
otherwise: heuristic

reward:
  - if: hero.deck < 15
    ids: &build [
      accretion, lead_vestments, load_bearing_saint, bulkhead, shield_ram, halo_of_debris, dead_weight,
      tempered_habit]
  - {do: done}

shop:
  - {if: action.kind == relic}
  - {if: hero.deck < 15, ids: *build}
  - {do: sell, if: action.rarity == starter and action.damage > 0 and action.damage < 7 and hero.deck > 10}
  - {do: done}
