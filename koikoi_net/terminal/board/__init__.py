"""What the table and the replay share. A `Viewer` holds the state, and paints it on a canvas."""
