"""Games that Python takes a step at a time: batches, environments, positions and replays."""
