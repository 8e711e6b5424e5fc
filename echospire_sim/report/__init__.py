"""`Results`, with its charts, tables, HTML page, JSON and notebook displays. Nothing here works out a figure."""
