# The Anchor holds its Density, and keeps Block from turn to turn.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build
      [accretion, load_bearing_saint, tempered_habit, lead_vestments, bulkhead, shield_ram,
       name_the_heresy, tangle_line, field_blessing, halo_of_debris]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
