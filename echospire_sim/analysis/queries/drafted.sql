-- What did runs add to their decks? One row per run and card, for the earliest runs of each cell of one setting.
SELECT run_id, cell, won, card_id::VARCHAR AS card_id, copies
FROM cards
JOIN outcomes USING (run_id)
WHERE setting = $setting AND index_of(run_id) < $most AND first_held > 0 AND copies > 0
