"""What a release's database holds, for those that write one and those that read one."""
