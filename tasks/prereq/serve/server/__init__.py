"""`prereq serve`: the JSON API, the editor and the lessons' files."""
