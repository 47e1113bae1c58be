"""What goes into a page that stands alone. The `carom` command and the lab's Export share it."""
