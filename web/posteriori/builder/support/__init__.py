"""What every layer needs: errors, messages, progress and the cache."""
