"""The words for each study: a pure function from its result to a `Finding`."""
