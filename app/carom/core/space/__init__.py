"""Many shapes at once: finding what is near, and moving among them."""
