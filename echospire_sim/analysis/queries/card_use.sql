-- How is each card used, and how do the runs that hold it end? One row per cell and card.
SELECT
    cell, setting, card_id,
    count(first_held) AS held,
    count(first_held) FILTER (won) AS wins_held,
    sum(drawn) AS drawn,
    sum(played) AS plays,
    sum(exhausted) AS exhausted,
    sum(damage) AS damage,
    sum(block) AS block,
    min(run_id) FILTER (drawn > 0) AS a_draw
FROM cards
JOIN outcomes USING (run_id)
GROUP BY ALL
