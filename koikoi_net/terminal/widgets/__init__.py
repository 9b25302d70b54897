"""A canvas of cells, and what is painted on it: a card, a sheet, a question, a line being typed."""
