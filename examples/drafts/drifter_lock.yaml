# The Drifter closes Echo-Lock, and cashes it in with one heavy shot.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build
      [wide_survey, mark_target, triangulate, name_the_heresy, book_of_hours, long_shot,
       through_and_through, appointed_hour, last_rites, clean_exit, vigil_scope, second_wind]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
