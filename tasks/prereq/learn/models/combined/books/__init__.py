"""The model for concepts that books or lectures teach. It is fitted on real books with model-labelled graphs."""
