"""#bounds: two sprites, judged by three simple shapes and by their pixels."""
