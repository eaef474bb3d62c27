"""What Python, C and C++ programs share: their outline, calling them, and their encodings."""
