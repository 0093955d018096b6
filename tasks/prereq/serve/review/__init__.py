"""Review sheets: which pairs to ask teachers about, and the spreadsheet that asks."""
