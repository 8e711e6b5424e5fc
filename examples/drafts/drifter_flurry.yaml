# The Drifter plays many cheap cards, and evades what it cannot block.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build
      [needle_rosary, book_of_hours, unwritten_minute, ghost_step, second_wind, trailing_selves,
       name_the_heresy, snap_shot, duck_and_reload, mark_target, litany_of_seconds, shard_draught]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
