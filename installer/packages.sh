# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that ./dev and CI need, and the way to install them.

build_packages=(g++ cmake ninja-build ccache mold clang qt6-base-dev qt6-svg-dev qt6-qpa-plugins libgl-dev
  libqcustomplot-dev libssh-dev libyaml-cpp-dev nlohmann-json3-dev libcli11-dev libre2-dev libarchive-dev libgtest-dev
  libgmock-dev libpugixml-dev libssl-dev libibverbs-dev fonts-dejavu-core fonts-wqy-microhei qt6-translations-l10n)
# Only the tests that need root use these.
lab_packages=(openssh-server openssh-client openssl iproute2 nftables iperf3 util-linux
  slurmctld slurmd slurm-client munge openmpi-bin libopenmpi-dev mpich libmpich-dev python3 locales
  qemu-system-x86 busybox-static kmod cpio ibverbs-providers containerd runc containernetworking-plugins)
lint_packages=(clang-format clang-tidy shellcheck)
# Ubuntu has it only as a snap; without it, one test is skipped.
if grep -qx 'ID=debian' /etc/os-release 2>/dev/null; then lab_packages+=(chromium); fi

conda_client() { command -v micromamba || command -v mamba || command -v conda; }

install_missing() {
  local package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install your system's equivalents of: $*" >&2
    return 0
  fi
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "These packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing${as_root[*]:+ with sudo}: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
