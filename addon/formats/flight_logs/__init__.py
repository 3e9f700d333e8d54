"""Flight logs, read as they were recorded or typed."""
