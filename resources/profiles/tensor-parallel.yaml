format: 1
name: Tensor-parallel workload
description: All-reduces inside each host, and sharded data on every rail at once
workload: tensor-parallel
datatype: bfloat16
max_bytes: 128M
cycles: 3
