# The Anchor holds its Density, and keeps Block from turn to turn.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build [
      accretion, load_bearing_saint, tempered_habit, lead_vestments, bulkhead, shield_ram,
      name_the_heresy, book_of_hours, tangle_line, field_blessing, take_on_mass]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
