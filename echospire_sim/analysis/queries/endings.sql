-- Where do runs end? One row per setting, outcome, cause and number of nodes cleared.
SELECT setting, outcome, death_cause AS cause, realms_completed, nodes_cleared, count(*) AS runs
FROM runs
JOIN cells ON cell_id = cell_of(run_id)
GROUP BY ALL
