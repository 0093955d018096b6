"""What the person on call needs to know."""
