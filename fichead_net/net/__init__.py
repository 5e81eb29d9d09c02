"""The asyncio shells around the table and the seat: TLS, reconnecting and discovery."""
