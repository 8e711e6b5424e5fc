# The Conduit runs into Overload, and profits from staying there.
otherwise: heuristic

reward:
  - if: hero.deck < 15
    ids: &build [
      white_out, crown_of_sparks, judgement_arc, heat_sink, stigmata_circuit, static_field, live_wire,
      faraday_cowl]
  - {do: done}

shop:
  - {if: action.kind == relic}
  - {if: hero.deck < 15, ids: *build}
  - {do: sell, if: action.rarity == starter and action.damage > 0 and action.damage < 7 and hero.deck > 10}
  - {do: done}
