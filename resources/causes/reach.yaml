# Schedulers, other tools and profilers. docs/extending.md explains the keys.

- id: slurm-refused
  title: Slurm gave no nodes
  confirm: Run `sinfo` and `squeue --me` on the login node.
  fix: Correct the partition, account, time or numbers that Slurm names.

- id: setup-failed
  title: The set-up step failed
  confirm: Run the same words on the host in `bash -l`.
  fix: Correct the profile's setup. Its last command must succeed.

- id: tool-not-found
  title: A program is missing on a host
  weight: 80
  confirm: Look for it in `ssh %1`, which may have a shorter PATH than a login.
  fix: Give its folder with tool_path, or load its module with setup.

- id: profile-saved
  title: The profiler's reports were fetched
  severity: info
  fix: Open them in Nsight.

- id: profile-missing
  title: The profiler wrote no report
  severity: warning
  confirm: Read the profiler's lines in the ranks' logs.
  fix: Nsight Compute writes none when no kernel ran, or when it may not read the GPU's counters.
