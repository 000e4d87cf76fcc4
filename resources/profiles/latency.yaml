format: 1
name: Latency
description: Small messages, with percentiles
min_bytes: 8
max_bytes: 64K
step_factor: 2
iterations: 1000
warmup: 20
per_iteration: true
