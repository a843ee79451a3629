"""What every screen stands on: the main loop, hand tracking, the game session, replay and the demo."""
