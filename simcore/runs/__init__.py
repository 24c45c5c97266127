"""Plans, schedules, pools and the cluster; writing, checking and opening a run."""
