"""The first screen, and the symbol picker."""
