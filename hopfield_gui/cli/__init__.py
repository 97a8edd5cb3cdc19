"""Arguments in, text out; opens the window when there is no subcommand."""
