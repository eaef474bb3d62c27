"""What screens are made of: layout, widgets and themes."""
