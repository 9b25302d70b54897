"""What matches teach their player: luck, mistakes, progress and drills. No I/O."""
