# The Drifter closes Echo-Lock, and cashes it in with one heavy shot.
otherwise: heuristic

reward:
  - if: hero.deck < 15
    ids: &build [
      clean_exit, wide_survey, mark_target, last_rites, long_shot, triangulate, vigil_scope, spotters_eye,
      appointed_hour, cover_and_watch]
  - {do: done}

shop:
  - {if: action.kind == relic}
  - {if: hero.deck < 15, ids: *build}
  - {do: sell, if: action.rarity == starter and action.damage > 0 and action.damage < 7 and hero.deck > 10}
  - {do: done}
