"""The screens beside the game: choosing a camera, calibrating and profiles. `ui/setup` draws them."""
