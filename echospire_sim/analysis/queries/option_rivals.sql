-- When an event offers an option, which is taken? One row per option and option taken, in one setting.
WITH options AS (
    SELECT run_id, offer, item_id, taken
    FROM offers
    JOIN outcomes USING (run_id)
    WHERE source = 'event' AND setting = $setting
)

SELECT offered.item_id::VARCHAR AS id, chosen.item_id::VARCHAR AS rival, count(*) AS times, min(run_id) AS run_id
FROM options AS offered
JOIN options AS chosen USING (run_id, offer)
WHERE chosen.taken
GROUP BY ALL
