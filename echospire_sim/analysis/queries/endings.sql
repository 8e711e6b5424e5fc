-- Where do runs end? One row per setting, outcome, cause and number of nodes cleared.
SELECT setting, outcome, death_cause AS cause, realms_completed, nodes_cleared, count(*) AS runs
FROM runs
JOIN outcomes USING (run_id)
GROUP BY ALL
