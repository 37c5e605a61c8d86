/* A private temporary folder in which to run another program. A second process makes it, and
   clears up when its socket to this one closes: nothing else is sure to happen after SIGKILL. */
#include "platform/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  CANNOT_START = 127,
  SIGNALLED = 128,
  PAUSE_MICROSECONDS = 10000,
  REMOVAL_ATTEMPTS = 100,
  OPEN_FOLDERS = 16,
};

typedef struct greeting {
  int error;
  char folder[SCRATCH_PATH_BYTES];
} greeting;

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *place) {
  (void)status;
  (void)type;
  (void)place;
  return remove(path);
}

/* The cleaner's whole life. In a session of its own, it outlasts a Ctrl+C. */
static _Noreturn void clean(int line) {
  setsid();
  signal(SIGTERM, SIG_IGN);
  dup2(line, STDIN_FILENO);
  closefrom(STDIN_FILENO + 1);

  const char *parent = getenv("TMPDIR");
  greeting made = {0};
  snprintf(made.folder, sizeof made.folder, "%s/lluna-XXXXXX",
           parent && parent[0] == '/' ? parent : P_tmpdir);
  made.error = mkdtemp(made.folder) ? 0 : errno;
  send(STDIN_FILENO, &made, sizeof made, MSG_NOSIGNAL);

  pid_t group = 0;
  for (pid_t told; recv(STDIN_FILENO, &told, sizeof told, MSG_WAITALL) == sizeof told;) {
    group = told;
  }
  if (group > 0) {
    kill(-group, SIGKILL);
  }

  /* A program that is dying may yet make one more file. */
  for (int attempt = 0; !made.error && attempt < REMOVAL_ATTEMPTS; attempt++) {
    nftw(made.folder, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    if (access(made.folder, F_OK) != 0) {
      break;
    }
    usleep(PAUSE_MICROSECONDS);
  }
  _exit(EXIT_SUCCESS);
}

bool scratch_open(scratch *self) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    return false;
  }
  *self = (scratch){.line = ends[0], .cleaner = fork()};
  if (self->cleaner == 0) {
    close(ends[0]);
    clean(ends[1]);
  }

  greeting made = {.error = self->cleaner < 0 ? errno : EIO};
  close(ends[1]);
  recv(self->line, &made, sizeof made, MSG_WAITALL);
  if (made.error) {
    scratch_close(self);
    errno = made.error;
    return false;
  }
  memcpy(self->folder, made.folder, sizeof self->folder);
  return true;
}

static _Noreturn void become(const scratch *self, const char *const *arguments, const char *log) {
  pid_t group = setsid();
  bool is_known = send(self->line, &group, sizeof group, MSG_NOSIGNAL) == sizeof group;
  if (!is_known || chdir(self->folder) != 0) {
    _exit(CANNOT_START);
  }
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(open(log, O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR), STDOUT_FILENO);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  closefrom(STDERR_FILENO + 1);

  /* A distribution's program that embeds Python takes the library of the first one on the PATH. */
  char *path;
  const char *usual = getenv("PATH");
  if (asprintf(&path, "/usr/bin:%s", usual ? usual : "/bin") >= 0) {
    setenv("PATH", path, true);
  }
  unsetenv("PYTHONHOME");
  unsetenv("PYTHONPATH");
  setenv("TMPDIR", self->folder, true);
  setenv("TMP", self->folder, true);
  setenv("TEMP", self->folder, true);

  execv(arguments[0], (char *const *)arguments);
  perror(arguments[0]);
  _exit(CANNOT_START);
}

int scratch_run(scratch *self, const char *const *arguments, const char *log) {
  pid_t parent = getppid();
  self->program = fork();
  if (self->program == 0) {
    become(self, arguments, log);
  } else if (self->program < 0) {
    return CANNOT_START;
  }

  /* It is left unreaped, so that its group's number is not given to another meanwhile. */
  siginfo_t end = {0};
  while (waitid(P_PID, self->program, &end, WEXITED | WNOHANG | WNOWAIT) == 0 && !end.si_pid &&
         getppid() == parent) {
    usleep(PAUSE_MICROSECONDS);
  }
  return end.si_code == CLD_EXITED ? end.si_status : SIGNALLED + end.si_status;
}

void scratch_close(scratch *self) {
  close(self->line);
  if (self->cleaner > 0) {
    waitpid(self->cleaner, NULL, 0);
  }
  if (self->program > 0) {
    waitpid(self->program, NULL, 0);
  }
}
