"""What the editor does: check, preview, save and undo edits, and tell of lists and history."""
