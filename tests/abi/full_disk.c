/* Preloaded, this lets no file on a disk grow past 100 bytes. */
#define _GNU_SOURCE
#include <errno.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

ssize_t write(int descriptor, const void *bytes, size_t count) {
  struct stat file;
  if (fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode) && file.st_nlink > 0 && file.st_size + count > 100) {
    if (file.st_size >= 100) return errno = ENOSPC, -1;
    count = 100 - file.st_size;
  }
  return syscall(SYS_write, descriptor, bytes, count);
}
