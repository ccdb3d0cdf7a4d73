"""Hooks, the MCP server, and connecting both to an agent."""
