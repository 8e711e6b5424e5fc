-- What is offered, and what is taken? One row per cell, source and item.
-- The largest table is counted once with few aggregates, and the filters then see only the counts.
WITH counts AS (
    SELECT cell, source, item_kind, item_id, taken, won, count(*) AS n, sum(price) AS price, min(run_id) AS run_id
    FROM offers
    JOIN outcomes USING (run_id)
    GROUP BY ALL
)

SELECT
    cell, setting, source, item_kind, item_id,
    sum(n) AS offered,
    coalesce(sum(n) FILTER (taken), 0) AS taken,
    coalesce(sum(n) FILTER (taken AND won), 0) AS wins_after,
    coalesce(sum(price) FILTER (taken), 0) AS spent,
    min(run_id) AS an_offer,
    min(run_id) FILTER (taken AND won) AS a_win,
    min(run_id) FILTER (taken AND NOT won) AS a_loss
FROM counts
JOIN cells USING (cell)
GROUP BY ALL
