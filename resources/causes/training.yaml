# What dumps, a look at a running job, or a replay find.

- id: straggler
  title: One rank is always late
  severity: warning
  confirm: Compare that rank's GPU clocks, its data loading and its share of the work with a peer's. Give its place to another host, and see whether the lateness follows the host.
  fix: If it follows the host, check the GPU's cooling and what else runs there. If it follows the rank, even out the work.

- id: dumps-set-aside
  title: Some dumps could not be used
  severity: info
  fix: Give each job a folder of its own with TORCH_NCCL_DEBUG_INFO_TEMP_FILE, and take all dumps at one moment.

- id: job-stuck
  title: The job makes no progress
  weight: 27
  confirm: The table of evidence says what could not be seen, and which variable would show it next time. If the job's steps may take this long, look again with a larger `--stuck-after`.
  fix: Keep this run, which holds the evidence, before you end the job.

- id: no-job
  title: No job was found
  weight: 10
  confirm: A rank is found by its launcher's variables, such as RANK and WORLD_SIZE, or by PyTorch's NCCL threads.
  fix: Name the hosts that the job runs on, and log in as its user or as root.

- id: several-jobs
  title: Several jobs run on these hosts
  weight: 10
  fix: Choose one with `--pick`, by its number in the list or its id.

- id: job-partly-seen
  title: Only a part of the job was seen
  severity: warning
  fix: Name all the job's hosts, or its Slurm job with `--job`.

- id: job-busy
  title: The ranks wait while one is at work
  severity: warning
  confirm: Look again later, or stay on with `ringside attach --watch`.
  fix: A checkpoint, an evaluation or a start can take this long. If it never ends, read that process's stack.

- id: replay-differs
  title: The replay is not quite the job
  severity: info
  fix: Neither dumps nor logs show overlap with computation, so a replay bounds the time of a step's communication and does not predict the step.
