"""The compiled rules. Integers only; no card, relic or enemy is named here."""
