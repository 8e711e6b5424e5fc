-- How long is a run? One row per setting, for its won runs and for the rest.
SELECT
    setting, won,
    count(*) AS runs,
    quantile_disc(total_turns, [0.05, 0.5, 0.95]) AS turns,
    quantile_disc(decisions, [0.05, 0.5, 0.95]) AS decisions
FROM runs
JOIN outcomes USING (run_id)
GROUP BY ALL
