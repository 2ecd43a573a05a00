"""A call to /mcp, without the SDK."""

HEADERS = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}


def read_url(url, **more):
    params = {"name": "read_url", "arguments": {"url": url}, **more}
    return {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
