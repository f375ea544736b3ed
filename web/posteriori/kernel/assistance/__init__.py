"""Help with writing code: completion, documentation, and code to take away."""
