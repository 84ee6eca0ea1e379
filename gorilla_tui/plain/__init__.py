"""`--plain`: the whole game in appended lines, for screen readers and the barest terminals."""
