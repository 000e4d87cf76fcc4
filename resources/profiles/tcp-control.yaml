format: 1
name: TCP control
description: The network without the GPUs
backend: tcp
collective: sendrecv
min_bytes: 1K
max_bytes: 64M
step_factor: 4
