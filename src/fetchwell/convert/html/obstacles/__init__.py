"""Pages that are not the page that was asked for: stubs, frames, walls, script shells and teasers."""
