-- How did runs end after each randomly dealt offer? A stratum is the offers of one cell, depth, node and kind.
-- Three kinds of row, told apart by their nulls: stratum and batch; stratum and item; setting, item and batch.
WITH trials AS NOT MATERIALIZED (
    SELECT run_id, cell, setting, batch, won, depth, node, item_kind, item_id, position, taken
    FROM offers
    JOIN outcomes USING (run_id)
    WHERE source = 'reward' OR (source = 'drop' AND item_kind = 'relic')
),

batches AS MATERIALIZED (
    SELECT setting, cell, depth, node, item_kind, batch, count(*) AS offers, count(*) FILTER (won) AS wins
    FROM trials
    WHERE position = 0
    GROUP BY ALL
),

-- The win rate is in millionths, so that every sum is of integers and comes out the same on any number of threads.
strata AS (
    SELECT
        cell, depth, node, item_kind,
        (row_number() OVER (ORDER BY cell, depth, node, item_kind))::INTEGER AS stratum,
        (sum(wins) * 1000000 // sum(offers))::INTEGER AS rate
    FROM batches
    GROUP BY cell, depth, node, item_kind
)

SELECT
    setting, stratum, item_kind, item_id, batch,
    count(*) AS offers,
    count(*) FILTER (won) AS wins,
    count(*) FILTER (taken) AS picks,
    sum(won::INTEGER * 1000000 - rate) AS surplus
FROM trials
JOIN strata USING (cell, depth, node, item_kind)
GROUP BY GROUPING SETS ((setting, stratum, item_kind, item_id), (setting, item_kind, item_id, batch))
UNION ALL
SELECT setting, stratum, item_kind, NULL, batch, offers, wins, 0, wins * 1000000 - offers * rate
FROM batches
JOIN strata USING (cell, depth, node, item_kind)
