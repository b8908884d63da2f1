/* Sixteen threads do 2,000 good and bad compiles while their workers are killed at random. */
#include "guest.h"

#include <malloc.h>
#include <stdatomic.h>

enum { THREADS = 16, WARM_UP = 400, COMPILES = 2000, SOURCES = 40, MOST_IDLE = 8 };

/* What a compile gave: the image, or else the log. */
struct outcome {
  nvrtcResult result;
  size_t size;
  char *bytes;
};

static struct outcome in_series[SOURCES];
static atomic_int started, lost, kills, finished;

static struct outcome compile_source(int number) {
  char source[200];
  const char *operand = number % 4 == 3 ? "missing" : number % 4 == 2 ? "__shfl_xor_sync(~0u, *p, 1)" : "*p";
  snprintf(source, sizeof source, "__global__ void k%d(float *p) { p[%d] = %s; }", number, number + 1, operand);
  nvrtcProgram program;
  assert(nvrtcCreateProgram(&program, source, "a.cu", 0, NULL, NULL) == NVRTC_SUCCESS);
  struct outcome it = {nvrtcCompileProgram(program, 1, (const char *[]){"-arch=sm_80"}), 0, NULL};
  (it.result ? nvrtcGetProgramLogSize : nvrtcGetCUBINSize)(program, &it.size);
  (it.result ? nvrtcGetProgramLog : nvrtcGetCUBIN)(program, it.bytes = malloc(it.size));
  assert(nvrtcDestroyProgram(&program) == NVRTC_SUCCESS);
  return it;
}

static void *compile_until(void *last) {
  for (int turn; (turn = started++) < (long)last;) {
    struct outcome found = compile_source(turn % SOURCES), *expected = &in_series[turn % SOURCES];
    if (found.result == NVRTC_ERROR_INTERNAL_ERROR) {
      assert(strstr(found.bytes, "SIGKILL"));
      lost++;
    } else {
      assert(found.result == expected->result && found.size == expected->size);
      assert(memcmp(found.bytes, expected->bytes, found.size) == 0);
    }
    free(found.bytes);
  }
  started--;
  return NULL;
}

/* Kills one for about every twenty compiles, however fast the machine is. */
static void *kill_workers(void *unused) {
  for (pid_t victim; !finished; usleep(rand() % 20000))
    if (kills < started / 20 && find_workers(&victim) && kill(victim, SIGKILL) == 0) kills++;
  return unused;
}

static void run_threads(long last) {
  pthread_t threads[THREADS], killer;
  finished = 0;
  pthread_create(&killer, NULL, kill_workers, NULL);
  for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, compile_until, (void *)last);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  finished = 1;
  pthread_join(killer, NULL);
}

/* An idle worker has two, which are not counted. */
static int open_files(void) {
  int count = -2 * find_workers(&(pid_t){0});
  DIR *folder = opendir("/proc/self/fd");
  while (readdir(folder)) count++;
  closedir(folder);
  return count;
}

static long heap_bytes(void) {
  return mallinfo2().uordblks + mallinfo2().hblkhd;
}

int main(void) {
  alarm(600);
  int files = open_files();
  for (int i = 0; i < SOURCES; i++) {
    in_series[i] = compile_source(i);
    assert(in_series[i].result == (i % 4 == 3 ? NVRTC_ERROR_COMPILATION : NVRTC_SUCCESS) && in_series[i].size > 1);
  }
  run_threads(WARM_UP);
  long heap = heap_bytes();
  run_threads(COMPILES);
  printf("%d compiles, %d kills, %d lost; the heap grew by %ld bytes\n", started, kills, lost, heap_bytes() - heap);
  assert(started == COMPILES && lost > 0 && lost <= kills);
  assert(open_files() == files && find_workers(&(pid_t){0}) <= MOST_IDLE && heap_bytes() - heap < 32 << 10);
}
