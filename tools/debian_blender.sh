#!/usr/bin/env bash
# Run Debian 13's `blender`, with nothing added to its Python, on any Linux: tools/debian_blender.sh ARGS...
#
# The first run makes a Debian root in the cache. Blender then runs in a private mount namespace that takes /usr and
# /etc from that root and every other folder from the host, so paths and the X socket mean the same inside and out.
source "$(dirname "$0")/common.sh"

root=$cache/debian13
packages="blender libegl1 libgl1-mesa-dri nodejs python3-numpy python3-requests"

make_root() {
    mkdir -p "$cache"
    is_root || die "Making a Debian root for Blender needs root once. Name your own Blender with BLENDER=path, or run:
    sudo PLANETFALL_CACHE='$cache' '$checkout/tools/debian_blender.sh' --version"
    have debootstrap || apt_install "debootstrap is missing" debootstrap
    say "Installing Debian 13's Blender in $root (2 GB, once)"
    if [ ! -d "$root" ]; then
        rm -rf --one-file-system "$root.partial"
        unshare --mount debootstrap --variant=minbase trixie "$root.partial" >/dev/null
        mv "$root.partial" "$root"
    fi
    env -u TMPDIR LC_ALL=C DEBIAN_FRONTEND=noninteractive chroot "$root" sh -c \
        "dpkg --configure -a && apt-get update -qq && apt-get install -qq --no-install-recommends $packages && apt-get clean" \
        >/dev/null
    ln -sf /proc/self/mounts "$root/etc/mtab"
    echo "$packages" >"$root/planetfall.stamp"
}

enter() {
    local root=$1 view=$1/mnt folder
    shift
    mount -t tmpfs tmpfs "$view"
    for folder in /*; do
        case $folder in
        /bin | /etc | /lib | /lib64 | /sbin | /usr | /lost+found) ;;
        *) if [ -d "$folder" ]; then mkdir "$view$folder" && mount --rbind "$folder" "$view$folder"; fi ;;
        esac
    done
    for folder in etc usr; do mkdir "$view/$folder" && mount --bind "$root/$folder" "$view/$folder"; done
    for folder in bin lib lib64 sbin; do ln -s "usr/$folder" "$view/$folder"; done
    # With the host's PATH, Blender would adopt a virtual environment there as its Python.
    exec unshare --root="$view" --wd="$PWD" /usr/bin/env -u VIRTUAL_ENV PATH=/usr/bin LC_ALL=C.UTF-8 blender "$@"
}

[ "$(uname)" = Linux ] || die "Debian's Blender runs on Linux only. Name your own with BLENDER=path."
is_current "$root/planetfall.stamp" "$packages" || make_root
namespaces=(--mount)
is_root || namespaces+=(--map-root-user)
exec unshare "${namespaces[@]}" bash -ec "$(declare -f enter); enter \"\$@\"" bash "$root" "$@"
