"""The table in a browser, and its JSON API. All that they show comes from the referee's views."""
