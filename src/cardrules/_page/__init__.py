"""The docs' Play page, less its JavaScript, which only draws what it is given and keeps time."""
