"""How the installation is doing: for its administrator, and for whatever monitors it."""
