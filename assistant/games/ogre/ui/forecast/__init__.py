"""The pages of the forecast, in which bots play a battle many times to show how even it is."""
