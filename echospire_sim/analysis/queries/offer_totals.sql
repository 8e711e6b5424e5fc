-- What is offered, and what is taken? One row per cell, source and item.
SELECT
    cell, setting, source, item_kind, item_id,
    count(*) AS offered,
    count(*) FILTER (taken) AS taken,
    count(*) FILTER (taken AND won) AS wins_after,
    coalesce(sum(price) FILTER (taken), 0) AS spent,
    min(run_id) AS an_offer,
    min(run_id) FILTER (taken AND won) AS a_win,
    min(run_id) FILTER (taken AND NOT won) AS a_loss
FROM offers
JOIN outcomes USING (run_id)
GROUP BY ALL
