"""Studies: grids, duels, advice and simulation, all run on the rule functions that play uses."""
