# The Conduit runs into Overload, and profits from staying there.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build [
      judgement_arc, crown_of_sparks, white_out, stigmata_circuit, heat_sink, static_field, borrowed_dawn,
      corona_discharge, faraday_cowl, live_wire]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
