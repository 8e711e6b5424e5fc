# The Conduit overdraws, and sheds the Overload before it falls due.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build
      [white_out, flash_boil, borrowed_dawn, absolute_zero, static_field, cold_font, forked_bolt,
       quenching_blow, reactor_chapel, rime_litany, crown_of_sparks, second_wind, empty_the_cells,
       read_ahead]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
