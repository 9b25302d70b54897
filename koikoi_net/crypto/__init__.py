"""The group, hashes, proofs and identities of the fair deck. No I/O."""
