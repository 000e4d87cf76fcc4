format: 1
name: Each rail alone
description: One group for each GPU index, so all traffic crosses the network
backend: nccl
min_bytes: 1M
max_bytes: 2G
step_factor: 2
split: rail
