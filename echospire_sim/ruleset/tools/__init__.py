"""The designers' tools: copying, comparing, describing and rewriting packs."""
