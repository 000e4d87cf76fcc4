# shellcheck shell=bash disable=SC2034
# The kernel and first file system of the labs' emulated machines, downloaded once and never installed.

boot_files=${XDG_CACHE_HOME:-$HOME/.cache}/ringside-lab-kernel

# A machine sees this one's files under a scratch overlay, and runs $LAB/boot with $LAB, its number and the count.
make_boot_files() {
  local root=$LAB/initrd version
  mkdir -p "$root"/{bin,modules}
  (cd "$LAB" && apt-get -qq download "$(apt-cache depends linux-image-amd64 | awk '/Depends: linux-image/{print $2}')" 2>/dev/null)
  dpkg -x "$LAB"/linux-image-*.deb "$LAB/kernel"
  version=$(ls "$LAB/kernel/lib/modules")
  depmod -b "$LAB/kernel" "$version"
  modprobe -d "$LAB/kernel" -S "$version" -a --show-depends virtio_pci virtio_net 9pnet_virtio 9p overlay veth tcp_diag crc32_generic rdma_rxe rdma_ucm |
    awk '$1 == "insmod" && !seen[$2]++ {print $2}' | while read -r module; do
    cp "$module" "$root/modules" && basename "$module" >>"$root/modules/order"
  done
  cp /bin/busybox "$root/bin"
  # runc cannot pivot out of a chroot, so the overlay becomes the real root.
  cat >"$root/init" <<'END'
#!/bin/busybox sh
/bin/busybox --install -s /bin
for module in $(cat /modules/order); do insmod "/modules/$module"; done
mkdir /host /scratch /new
mount -t 9p -o ro,trans=virtio,version=9p2000.L,cache=loose,msize=262144 host /host
mount -t tmpfs tmpfs /scratch && mkdir /scratch/upper /scratch/work
mount -t overlay -o lowerdir=/host,upperdir=/scratch/upper,workdir=/scratch/work overlay /new
mount -t proc proc /new/proc; mount -t sysfs sysfs /new/sys; mount -t devtmpfs dev /new/dev
mkdir -p /new/dev/shm && mount -t tmpfs tmpfs /new/dev/shm
exec switch_root /new /bin/sh "$lab/boot" "$lab" "$node" "$nodes"
END
  chmod +x "$root/init"
  (cd "$root" && find . | cpio --quiet -o -H newc) >"$boot_files/initrd"
  cp "$LAB/kernel/boot/vmlinuz-$version" "$boot_files/vmlinuz"
  rm -rf "$LAB/kernel" "$LAB"/linux-image-*.deb
}

mkdir -p "$boot_files"
{
  flock 9
  [[ -e $boot_files/vmlinuz ]] || make_boot_files
} 9>"$boot_files/lock"
