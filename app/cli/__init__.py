"""The command line: a module for each command, which only parses and prints."""
