"""What vectors encode, and how word meanings compose."""
