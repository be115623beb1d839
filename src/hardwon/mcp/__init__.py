"""The MCP server. The SDK is slow to load, so nothing imports `server` before it is needed."""
