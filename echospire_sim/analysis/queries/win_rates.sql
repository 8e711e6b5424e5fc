-- How do runs end? One row per cell that has any.
SELECT
    cell,
    count(*) AS runs,
    count(*) FILTER (outcome = 'win') AS wins,
    count(*) FILTER (outcome = 'death') AS deaths,
    count(*) FILTER (outcome = 'stall') AS stalls,
    count(*) FILTER (outcome = 'loop') AS loops,
    count(*) FILTER (outcome = 'overflow') AS overflows,
    sum(nodes_cleared) AS nodes_cleared,
    sum(gold_earned) AS gold_earned,
    sum(gold_spent) AS gold_spent,
    min(run_id) FILTER (outcome = 'win') AS a_win,
    min(run_id) FILTER (outcome <> 'win') AS a_loss
FROM runs
JOIN cells ON cell_id = cell_of(run_id)
GROUP BY ALL
