# The Conduit runs into Overload, and profits from staying there.
otherwise: heuristic

reward:
  - if: hero.deck < 20
    ids: &build
      [white_out, stigmata_circuit, flash_boil, read_ahead, second_wind, heat_sink, corona_discharge,
       name_the_heresy, judgement_arc, static_field, crown_of_sparks, faraday_cowl, steady_nerve,
       commit_to_vellum, redline]
  - {do: done}

shop:
  - {if: hero.deck < 20, ids: *build}
