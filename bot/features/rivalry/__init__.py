"""A pair's rivalry: their score, their handicap, and their agreement to keep dealing."""
