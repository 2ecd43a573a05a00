"""The agent tools: defined once, in `definitions` and `toolbox`, and served by `mcp` and `rpc`."""
