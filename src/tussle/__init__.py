"""A referee for grappling in tabletop role-playing games."""
