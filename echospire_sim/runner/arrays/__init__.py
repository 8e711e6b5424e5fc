"""Games as arrays, many at once: what the Gymnasium environments and a policy's `choose_batch` are given."""
