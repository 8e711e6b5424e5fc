-- Which runs of one setting met an option in `suspects`? One row per run and option, for the earliest few of each.
SELECT run_id, id, rival
FROM (
    SELECT DISTINCT run_id, id, rival
    FROM offers
    JOIN outcomes USING (run_id)
    JOIN suspects ON suspects.id = item_id
    WHERE source = 'event' AND setting = $setting
)
QUALIFY row_number() OVER (PARTITION BY id ORDER BY index_of(run_id), run_id) <= $most
