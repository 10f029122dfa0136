/*
 * Preloaded into slurmd, so that a node has 16 CPUs on any machine. A mask that Slurm sets is
 * written to /tmp/mask-PID in place of being applied, and the task reads it there.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

extern long __sysconf(int name);

static unsigned short current = 0xffff;

long sysconf(int name) {
  return name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF ? 16 : __sysconf(name);
}

int sched_getaffinity(pid_t pid, size_t size, cpu_set_t *mask) {
  memset(mask, 0, size);
  memcpy(mask, &current, sizeof current);
  return 0;
}

int sched_setaffinity(pid_t pid, size_t size, const cpu_set_t *mask) {
  char path[32];
  unsigned short wanted;
  memcpy(&wanted, mask, sizeof wanted);
  if (pid == 0 || pid == getpid()) {
    pid = getpid();
    current = wanted;
  }
  snprintf(path, sizeof path, "/tmp/mask-%d", pid);
  int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0644);
  dprintf(file, "%04x\n", wanted);
  return close(file);
}
