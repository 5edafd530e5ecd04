"""What every game shares: dice, steps, objections and the Game protocol."""
