"""Reading what users type: settings, text files and values."""
