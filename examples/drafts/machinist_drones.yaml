# The Machinist launches drones, and fires them again and again.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build
      [expanded_grid, thurible_drone, machine_requiem, cherub_drone, deconsecrate,
       paired_launch, name_the_heresy, book_of_hours, swarm_signal]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
