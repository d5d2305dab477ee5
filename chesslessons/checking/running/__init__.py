"""Run code in a process that can be killed: `worker` is our side of the pipe, `serve` the other."""
