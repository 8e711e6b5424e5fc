-- Which guards were hit, and by what? One row per setting, cap and cause.
WITH hits AS (
    -- A full deck or pile is the cause, and not whatever came last.
    SELECT run_id, cap, if(starts_with(death_cause, 'limit:'), death_cause, cap_cause) AS cause
    FROM combats
    JOIN runs USING (run_id)
    WHERE cap <> 'plays'
    UNION ALL
    SELECT run_id, 'plays', play_cap_cause FROM combats WHERE turns_at_play_cap > 0
    UNION ALL
    -- A run can also loop or overflow between fights.
    SELECT run_id, if(outcome = 'loop', 'effects', 'capacity'), death_cause
    FROM runs
    WHERE outcome IN ('loop', 'overflow') AND run_id NOT IN (SELECT run_id FROM combats WHERE cap <> 'plays')
)

SELECT setting, cap, coalesce(cause, '') AS cause, count(DISTINCT run_id) AS runs, min(run_id) AS run_id
FROM hits
JOIN cells ON cell_id = cell_of(run_id)
GROUP BY ALL
