"""`expert`: one network, evaluator and trainer for all games. Each game adds only its file of inputs."""
