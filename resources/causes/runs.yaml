# What only a live run can show. docs/extending.md explains the keys.

- id: ssh-unreachable
  title: SSH cannot reach the host
  confirm: Run `ssh %1 true` from this machine.
  fix: Check the name and port, that the host is up, and the ProxyJump or ProxyCommand in your ssh_config.

- id: ssh-host-key-unknown
  title: The host key is not known yet
  confirm: Compare the fingerprint with `ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub` on the host.
  fix: Accept the key when asked. In a script, add it to known_hosts first or pass --accept-new-host-keys.

- id: ssh-host-key-changed
  title: The host key has changed
  confirm: Ask the host's owner whether it was reinstalled. If not, someone may be intercepting the connection.
  fix: If the new key is right, remove the old one with `ssh-keygen -R %1` and run again.

- id: ssh-login-refused
  title: SSH refused the login
  confirm: Run `ssh -v %1 true` to see which keys are offered.
  fix: Check the user name, load your key with ssh-add, or name it with IdentityFile in your ssh_config.

- id: agent-not-started
  title: The agent could not start
  confirm: Run `uname -sm; df -h ~ /tmp` on %1, or in its container.
  fix: The account needs a POSIX shell, glibc and 3 MB in a folder it can write and run from, such as ~/.cache or /tmp.

- id: agent-altered
  title: A host passed on an altered agent
  severity: warning
  confirm: Compare `sha256sum ~/.cache/ringside/*/ringside-agent` on the host with that address and on another.
  fix: If they differ, look at that host's disk and at who can use the account. If not, something on the way changes the data.

- id: host-lost
  title: A host stopped answering
  weight: 95
  confirm: Log in to the host and read `uptime` and `dmesg` for a reboot, an out-of-memory kill or a link that went down.
  fix: Repair the host or its management network, or run without it. Its ranks end by themselves.

- id: no-gpu
  title: No usable GPU
  weight: 72
  summary: CUDA finds no GPU%1.
  confirm: Run `nvidia-smi -L` and `echo $CUDA_VISIBLE_DEVICES` where the job runs.
  fix: Repair the driver, give the job or container its GPUs, or leave the host out. --backend tcp tests the network without GPUs.
  signs:
    - unless: failed call to cuInit|(?-i:\bWARNING\b)|UserWarning
      match: no CUDA-capable device is detected|cudaErrorNoDevice|CUDA_ERROR_NO_DEVICE|No CUDA GPUs are available|no GPUs found|Found no NVIDIA driver|no ROCm-capable device|No HIP GPUs|couldn't communicate with the NVIDIA driver|Failed to initialize NVML. Unknown Error

- id: nccl-not-built
  title: This build has no NCCL back end
  confirm: The build prints a warning when it finds no cuda.h or nccl.h.
  fix: Install the CUDA Toolkit with NCCL, or a conda client, and run ./dev build again.

- id: settings-not-possible
  title: The settings do not fit these hosts
  fix: Change the setting that is named.

- id: doubtful-variable
  title: A variable will not do what it seems to
  severity: warning
  confirm: NCCL logs each variable it reads as "set by environment", with the value it understood.
  fix: Correct the name or the value.

- id: test-skipped
  title: Part of the test was skipped
  severity: info
  fix: Run it on a number of ranks that suits it.

- id: validated-on-host
  title: Results were checked on the host
  severity: info
  fix: Nothing is wrong with the results; checking only takes longer.

- id: run-not-saved
  title: The run could not be saved
  weight: 100
  confirm: Run `df -h` on the run folder.
  fix: Free some space, or name another folder with --out.

- id: rank-stopped
  title: A rank was suspended
  weight: 95
  confirm: Look for a debugger, a job-control signal or a scheduler that suspends jobs.
  fix: Run again without whatever sent SIGSTOP.

- id: stalled-start
  title: A host hangs while starting
  weight: 60
  confirm: Run `nvidia-smi` on the host. If that hangs too, read dmesg for Xid errors.
  fix: Reset the GPU or reboot the host. If it is only slow, turn on persistence mode or raise --stall-timeout.

- id: stalled-command
  title: A host hangs on its files
  weight: 60
  confirm: On the host, list /tmp, the tool's folder and those on the PATH. A hung network mount hangs that too.
  fix: Mend the mount, or give the program's full path with --tool-path. If it is only slow, raise --stall-timeout.

- id: stalled-teardown
  title: A rank hangs while shutting down
  weight: 30
  confirm: The results are complete. Look at the rank's last log lines for what it was closing.
  fix: Check the network plugin and the driver on that host.

- id: ringside-error
  title: Ringside itself failed
  weight: 100
  fix: No host is at fault. Check this machine's free memory and run again; if it repeats, report it with the run folder.

- id: run-from-newer-release
  title: Part of the run needs a newer Ringside
  severity: warning
  fix: Open it with the release that saved it to see all of it.

- id: run-damaged
  title: Part of the run's record is damaged
  severity: warning
  fix: The other lines are whole. Copy the run again from where it was made, or repeat it.

- id: not-judged
  title: A gate could not be judged
  weight: 10
  confirm: The table of gates says what each one lacked.
  fix: Give the gate what it needs, or take it out of the profile. No host is at fault.

- id: desk-paused
  title: Ringside itself was suspended
  weight: 100
  fix: No host is at fault. Run again; for a long run, keep this machine awake or start it on a login node.

- id: desk-cut-off
  title: Ringside lost all its hosts at once
  weight: 100
  confirm: Try to reach any of the hosts from this machine, and look at the jump host or the scheduler's job.
  fix: Repair what the hosts share, such as this machine's network or VPN, and run again. Nothing points at a host.

- id: ssh-host-key-revoked
  title: The host key is revoked
  confirm: Look for the key after @revoked in known_hosts, or in the file of RevokedHostKeys.
  fix: Do not log in. Ask the host's owner for its new key.

- id: folder-hangs
  title: The home folder does not answer
  severity: warning
  confirm: Run `timeout 5 ls ~` on the host, and read dmesg for its file server.
  fix: Repair the mount. Until then, jobs that read from it will hang, and its nccl.conf is not used.
