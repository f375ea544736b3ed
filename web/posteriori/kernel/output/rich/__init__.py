"""Images, formulas, formatted text and animations. It is fetched when first needed."""
