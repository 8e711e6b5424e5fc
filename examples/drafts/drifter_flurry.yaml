# The Drifter plays many cheap cards, and evades what it cannot block.
otherwise: heuristic

reward:
  - if: hero.deck < 15
    ids: &build [
      unwritten_minute, ghost_step, needle_rosary, trailing_selves, second_wind, duck_and_reload,
      snap_shot, sidestep, running_fire]
  - {do: done}

shop:
  - {if: action.kind == relic}
  - {if: hero.deck < 15, ids: *build}
  - {do: sell, if: action.rarity == starter and action.damage > 0 and action.damage < 7 and hero.deck > 10}
  - {do: done}
