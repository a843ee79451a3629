"""Learning one player's hand, skin and reach, and keeping the result under a name."""
