format: 1
kind: variables
description: Our fabric
env:
  NCCL_IB_HCA: "=mlx5_0,mlx5_1"
  NCCL_IB_TIMEOUT: 22
