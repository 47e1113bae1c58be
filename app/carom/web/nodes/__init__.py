"""The elements behind each kind of widget. Texts only ever go in as textContent."""
