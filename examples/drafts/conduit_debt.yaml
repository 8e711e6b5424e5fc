# The Conduit runs into Overload, and profits from staying there.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build
      [judgement_arc, stigmata_circuit, white_out, flash_boil, static_field, heat_sink, crown_of_sparks,
       corona_discharge, live_wire, redline, quenching_blow, faraday_cowl, name_the_heresy]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
