"""The sample home that `prereq demo` runs."""
