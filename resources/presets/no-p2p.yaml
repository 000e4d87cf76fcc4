format: 1
kind: variables
description: No direct transfers between GPUs, over PCIe or NVLink
env:
  NCCL_P2P_DISABLE: 1
