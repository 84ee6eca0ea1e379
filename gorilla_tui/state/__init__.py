"""What any front end must know and decide. Nothing here draws."""
