format: 1
name: Quick test
description: An all-reduce curve in a few seconds
min_bytes: 8
max_bytes: 32M
step_factor: 4
