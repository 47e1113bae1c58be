"""Internal. The lessons: state, input, and drawing on a canvas that is handed to them."""
