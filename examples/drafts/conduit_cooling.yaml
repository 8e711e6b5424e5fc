# The Conduit overdraws, and sheds the Overload before it falls due.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build [
      white_out, judgement_arc, absolute_zero, borrowed_dawn, flash_boil, cold_font, reactor_chapel,
      name_the_heresy, static_field, quenching_blow, second_wind, forked_bolt]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
