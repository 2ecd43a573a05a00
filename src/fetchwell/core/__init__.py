"""What every layer speaks of: pages, options, notices, errors and limits. It imports nothing else of ours."""
