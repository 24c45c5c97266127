"""What Smash Up tells its network. It describes the table and the options, and judges nothing."""
