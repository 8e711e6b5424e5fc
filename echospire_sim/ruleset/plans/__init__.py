"""Effects and formulas with every name resolved. Tables, text and warnings all read these."""
