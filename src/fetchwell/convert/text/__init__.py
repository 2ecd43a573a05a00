"""What the formats share for reading text and writing it as Markdown."""
