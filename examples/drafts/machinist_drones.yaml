# The Machinist launches drones, and scuttles what they leave.
otherwise: heuristic

reward:
  - if: hero.deck < 15
    ids: &build [
      thurible_drone, cherub_drone, scuttle, swarm_signal, paired_launch, machine_requiem, cherub_foundry,
      deconsecrate, burnt_offering]
  - {do: done}

shop:
  - {if: action.kind == relic}
  - {if: hero.deck < 15, ids: *build}
  - {do: sell, if: action.rarity == starter and action.damage > 0 and action.damage < 7 and hero.deck > 10}
  - {do: done}
