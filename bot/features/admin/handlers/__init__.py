"""What an admin types, taps and submits. Each handler checks the right again."""
