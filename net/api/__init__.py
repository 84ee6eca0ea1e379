"""What a front end and its peer say to each other, and what it saves games in."""
