"""What is kept between runs: settings, the game in progress and results. `store.Store` is the way in."""
