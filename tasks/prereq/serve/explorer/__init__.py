"""The page that comes with each release."""
