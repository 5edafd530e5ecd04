"""The parts that every game's rules share: dice, steps, events, objections and the `Game` base class."""
