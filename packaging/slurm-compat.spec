# Wraps the tree that packaging/build has laid out.
%global __os_install_post %{nil}
%global _build_id_links none
%global _binary_payload w6.gzdio
%global _build_name_fmt %%{NAME}-%%{VERSION}-%%{RELEASE}.%%{ARCH}.rpm
# The runtime's libraries are private: neither offered to other packages nor asked of them.
%global __provides_exclude_from ^/usr/lib/slurm-compat/
%global __requires_exclude ^(%{private_libraries})

Name: slurm-compat
Version: %{compat_version}
Release: 1
Summary: Lets Slurm clients and clusters of different releases work together
License: Unspecified
Requires: coreutils, gawk, grep

%description
A gateway that translates Slurm's RPC between releases, and checks that tell
what an upgrade will break. It brings its own Java runtime.

%install
cp -al %{tree}/. %{buildroot}

%post
/usr/lib/slurm-compat/libexec/after-upgrade

%preun
if [ "$1" = 0 ]; then /usr/lib/slurm-compat/libexec/before-removal; fi

%postun
if [ "$1" = 0 ] && [ -d /run/systemd/system ]; then systemctl daemon-reload; fi

%files
%config(noreplace) /etc/profile.d/*
/usr/bin/compat
/usr/lib/slurm-compat
/usr/lib/systemd/system/*
/usr/share/bash-completion/completions/compat
%doc /usr/share/doc/slurm-compat
%doc /usr/share/man/man1/*
