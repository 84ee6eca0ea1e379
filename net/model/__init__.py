"""The facts about a table and its game, and the rules for changing them."""
