"""What the host tells its operator: log events, the sink that writes them, and metrics."""
