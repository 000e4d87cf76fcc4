format: 1
name: Full bandwidth
description: All-reduce up to sizes that fill the fastest links
backend: nccl
min_bytes: 8
max_bytes: 8G
step_factor: 2
