-- What do the other queries need to know of a run? One row per run.
SELECT run_id, cell, setting, outcome = 'win' AS won
FROM runs
JOIN cells ON cell_id = cell_of(run_id)
