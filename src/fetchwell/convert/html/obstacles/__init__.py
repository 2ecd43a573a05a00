"""Pages that are not the page that was asked for: redirect stubs, framesets, bot walls and script shells."""
