"""A PyTorch job for torchrun whose rank 1 sleeps for PAUSE seconds in each of STEPS steps. It makes several kinds of
call in several groups, prints the time of each step, and at its end writes its dump into the folder DUMPS."""
import os
import pathlib
import time

import torch
import torch.distributed as dist

backend = os.environ.get("BACKEND", "nccl")
device = torch.device("cuda:0" if backend == "nccl" else "cpu")
dist.init_process_group(backend, device_id=device if backend == "nccl" else None)
rank, size = dist.get_rank(), dist.get_world_size()
pair = [dist.new_group([first, first + 1], group_desc="pair") for first in range(0, size, 2)][rank // 2]
data = torch.ones(1 << 16, device=device)
half = data.to(torch.bfloat16)

for step in range(int(os.environ["STEPS"])):
    if rank == 1:
        time.sleep(float(os.environ.get("PAUSE", "0")))
    dist.all_reduce(half, group=pair)
    dist.all_reduce(data[:1000])
    if "DUMPS" in os.environ:
        gathered = data.new_empty(size * data.numel())
        dist.all_gather_into_tensor(gathered, data)
        dist.reduce_scatter_tensor(data, gathered)
        dist.broadcast(data[:300], 0)
        dist.all_to_all_single(torch.empty_like(data), data)
        if rank < 2:
            (dist.recv if rank else dist.send)(data[:512], 1 - rank)
    data[0].item()
    if rank == 0:
        print("step", step, time.time(), flush=True)
if "DUMPS" in os.environ:
    dist.barrier()
    time.sleep(0.3)
    recorder = torch._C._distributed_c10d
    dump = recorder._dump_nccl_trace() if backend == "nccl" else recorder._dump_fr_trace()
    pathlib.Path(os.environ["DUMPS"], f"trace_{rank}").write_bytes(dump)
dist.destroy_process_group()
