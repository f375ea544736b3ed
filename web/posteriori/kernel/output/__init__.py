"""What code prints, shows and raises, as typed outputs."""
