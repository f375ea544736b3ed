"""Names at the places where release 0.1.0 had them."""
