"""The `driftlands` command: one module for each subcommand, each exporting `command`."""
