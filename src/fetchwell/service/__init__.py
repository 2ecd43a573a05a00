"""The HTTP service: Kimi's fetch API and adapters for other clients, behind keys, limits and billing."""
