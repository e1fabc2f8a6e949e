"""The questions that users come with, each answered by playing the same deals with and without a change."""
