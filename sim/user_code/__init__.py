"""Users' own Python: reading their files, freezing and hashing their functions, and making them ready to compile."""
