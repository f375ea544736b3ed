"""Each family with its formula, the questions that every distribution answers, and arithmetic on them."""
