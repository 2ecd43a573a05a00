"""What a visitor would see: late content is put in place, and hidden text goes."""
