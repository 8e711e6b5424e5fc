"""Charts, tables, the HTML page and notebook displays. Nothing here works out a figure."""
