"""Rules, records, questions and verdicts as people write them and programs read them."""
