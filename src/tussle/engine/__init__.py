"""What every game shares: the table, moves, outcomes, effects and the fight."""
