format: 1
name: Accept the cluster
description: Checks, each host alone, isolation, then all good hosts together, with a verdict on each host
task: accept
min_bytes: 8
max_bytes: 4G
step_factor: 8
iterations: 5
fail_below_band: true
