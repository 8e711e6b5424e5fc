# The Machinist launches drones, and scuttles what they leave.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build
      [expanded_grid, thurible_drone, machine_requiem, burnt_offering, scuttle, cherub_drone, deconsecrate,
       paired_launch, name_the_heresy, book_of_hours, swarm_signal]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
