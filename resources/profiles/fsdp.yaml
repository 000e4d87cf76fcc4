format: 1
name: FSDP workload
description: The all-gathers and reduce-scatters of four layers of an 8B model
workload: fsdp
datatype: bfloat16
max_bytes: 416M
cycles: 3
