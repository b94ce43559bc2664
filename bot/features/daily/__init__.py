"""The daily deal: one Express deal for everyone, with ranks and streaks."""
