-- Did a person take a card, and would each level have? One row per card offered as a reward.
SELECT setting, player, run_id, card_id AS id, taken, novice, regular, expert
FROM picks
JOIN people USING (run_id)
JOIN outcomes USING (run_id)
