"""Internal. The `carom` command."""
