"""Queries to start from."""

EXAMPLES = {
    "Most often knocked out": """\
SELECT identity AS pokemon, count(*) AS knockouts, round(avg(turn), 1) AS mean_turn
FROM knockouts
WHERE counted
GROUP BY identity
ORDER BY knockouts DESC, identity
LIMIT 20""",
    "Going first, by source": """\
SELECT source, count(*) AS matches, round(avg((winner = first_player)::INT), 3) AS first_player_won
FROM matches
WHERE counted AND winner IS NOT NULL AND first_player IS NOT NULL
GROUP BY source""",
    "Hardest hits": """\
SELECT attacker, attack, target, damage, match, step
FROM hits
ORDER BY damage DESC
LIMIT 20""",
    "My turns without an attack": """\
SELECT own_turn, count(*) AS turns, round(avg((NOT attacked)::INT), 2) AS without_an_attack
FROM turns JOIN sides USING (side)
WHERE is_me
GROUP BY own_turn
ORDER BY own_turn""",
    "Greatest comebacks": """\
SELECT date, player, deck, opponent_deck, deficit AS prizes_behind, prize_path, match
FROM sides
WHERE won AND deficit > 0
ORDER BY deficit DESC, date DESC
LIMIT 20""",
}
