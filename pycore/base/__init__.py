"""What every other part needs: checks of arguments, and the way results reach the reader."""
