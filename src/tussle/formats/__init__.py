"""Files and text in and out: rosters, logs, sheets and Discord."""
