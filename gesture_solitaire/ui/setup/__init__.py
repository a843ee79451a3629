"""The pages that set the game up: choosing a camera, calibrating, and keeping profiles."""
