"""Speed, measured beside the peers. See docs/benchmarks.md."""
