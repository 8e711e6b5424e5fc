-- Which seeds did each cell win? One row per run, for the earliest of each cell.
SELECT cell, index_of(run_id)::BIGINT AS index, won
FROM outcomes
WHERE index_of(run_id) < $most
