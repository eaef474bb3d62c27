"""The parts that screens are made of: geometry, layout, colours, painting and controls."""
