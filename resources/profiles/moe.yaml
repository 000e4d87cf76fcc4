format: 1
name: MoE workload
description: The all-to-alls of four layers of experts
workload: moe
datatype: bfloat16
max_bytes: 448M
cycles: 3
