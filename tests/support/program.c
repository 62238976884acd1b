// Starting programs and reading what they print.
#include "tests/support/program.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/text.h"
#include "common/files/files.h"

// Each test is a process of its own.
static int programs_started;
static Paths kept_texts;
static json_t *kept_json;

void pause_ms(int ms) {
    usleep((useconds_t)ms * 1000);
}

static const char *numbered_scratch(const char *ending) {
    char name[32];
    snprintf(name, sizeof name, "program-%d.%s", programs_started, ending);
    const char *path = scratch_path(name);
    close(creat(path, FILE_PRIVATE));
    return path;
}

static void prepare_environment(void) {
    char self[PATH_MAX];
    cr_assert_eq(uv_exepath(self, &(size_t){sizeof self}), 0);
    char *folder = path_folder(self);
    char *path = text_format("%s:%s", folder, getenv("PATH"));
    setenv("PATH", path, true);
    setenv("XDG_STATE_HOME", scratch_path("xdg-state"), true);
    setenv("XDG_DATA_HOME", scratch_path("xdg-data"), true);
    setenv("XDG_CONFIG_HOME", scratch_path("xdg-config"), true);
    free(path);
    free(folder);
}

Program program_start_on(int input, const char *const *words) {
    if (programs_started++ == 0) {
        prepare_environment();
    }
    Program program = {.out_path = numbered_scratch("out"), .err_path = numbered_scratch("err")};
    program.pid = fork();
    cr_assert_geq(program.pid, 0);
    if (program.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(open(program.out_path, O_WRONLY | O_APPEND), STDOUT_FILENO);
        dup2(open(program.err_path, O_WRONLY | O_APPEND), STDERR_FILENO);
        if (input < 0 || dup2(input, STDIN_FILENO) < 0) {
            close(STDIN_FILENO);
        }
        closefrom(STDERR_FILENO + 1);
        execvp(words[0], (char *const *)words);
        perror(words[0]);
        _exit(127);
    }
    return program;
}

Program program_start(const char *const *words) {
    int nothing = open("/dev/null", O_RDONLY);
    Program program = program_start_on(nothing, words);
    close(nothing);
    return program;
}

static void reap(Program *program, int options) {
    int status;
    if (program->pid > 0 && TEMP_FAILURE_RETRY(waitpid(program->pid, &status, options)) > 0) {
        program->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        program->pid = 0;
    }
}

bool program_is_running(Program *program) {
    reap(program, WNOHANG);
    return program->pid > 0;
}

int program_wait(Program *program) {
    reap(program, 0);
    return program->status;
}

int program_stop(Program *program, int signal) {
    if (program->pid > 0) {
        kill(program->pid, signal);
    }
    return program_wait(program);
}

Program program_run(int status, const char *const *words) {
    Program program = program_start(words);
    program_wait(&program);
    cr_assert_eq(program.status, status, "%s %s exited with %d:\n%s", words[0],
                 words[1] ? words[1] : "", program.status, program_err(&program));
    return program;
}

const char *file_text(const char *path) {
    Buffer bytes = {0};
    Errors errors = {0};
    file_read(path, INT32_MAX, &bytes, &errors);
    assert_no_errors(&errors);
    char *text = buffer_into_text(bytes);
    ARRAY_PUSH(&kept_texts, text);
    return text;
}

const char *program_out(const Program *program) {
    return file_text(program->out_path);
}

const char *program_err(const Program *program) {
    return file_text(program->err_path);
}

json_t *program_json(const Program *program) {
    json_error_t error;
    json_t *json = json_load_file(program->out_path, 0, &error);
    cr_assert(json, "not JSON (%s):\n%s", error.text, program_out(program));
    kept_json = kept_json ? kept_json : json_array();
    json_array_append_new(kept_json, json);
    return json;
}
