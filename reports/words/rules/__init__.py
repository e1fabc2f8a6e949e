"""Each game's rules in a few paragraphs, for someone who has never played. They follow the settings."""
