"""Views as text and pictures, and everything else as sentences."""
