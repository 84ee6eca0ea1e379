"""The cards, the rules and the bots. No I/O and no clock. Every name here is private."""
