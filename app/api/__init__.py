"""The public functions, which the command line also calls. Nothing is imported here, so each loads only its own."""
