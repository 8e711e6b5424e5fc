-- Who played each collected run, and how well? One row per run.
SELECT setting, cell, won, people.* EXCLUDE (key, actions)
FROM people
JOIN outcomes USING (run_id)
