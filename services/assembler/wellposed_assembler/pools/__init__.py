"""Pools: batches of judged candidates, and the numbered items that they become."""
