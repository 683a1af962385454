#include "connect/subprocess.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

namespace tenet::connect {
namespace {

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{-1, -1};
    static_cast<void>(pipe2(ends.data(), O_CLOEXEC) == 0);
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }

  Descriptor reader;
  Descriptor writer;
};

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
  return pointers;
}

Descriptor unblocked(Descriptor descriptor) {
  fcntl(descriptor.get(), F_SETFL, O_NONBLOCK);
  return descriptor;
}

}  // namespace

// `posix_spawn` cannot ask for a signal at the parent's death.
Subprocess::Subprocess(std::vector<std::string> command, std::vector<std::string> environment,
                       const std::string& folder) {
  const std::vector<char*> arguments = pointers_to(command);
  const std::vector<char*> variables = pointers_to(environment);
  Pipe in;
  Pipe out;
  Pipe err;
  Pipe failure;
  id_ = fork();
  if (id_ < 0) throw std::system_error(errno, std::generic_category());
  if (id_ == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (const int number : {SIGINT, SIGTERM, SIGPIPE}) std::signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    dup2(in.reader.get(), STDIN_FILENO);
    dup2(out.writer.get(), STDOUT_FILENO);
    dup2(err.writer.get(), STDERR_FILENO);
    close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
    if (chdir(folder.c_str()) == 0) execvpe(arguments[0], arguments.data(), variables.data());
    const int cause = errno;
    _exit(write(failure.writer.get(), &cause, sizeof cause) > 0 ? 127 : 126);
  }
  failure.writer = {};
  if (int cause = 0; read(failure.reader.get(), &cause, sizeof cause) > 0) {
    waitpid(id_, nullptr, 0);
    throw std::system_error(cause, std::generic_category());
  }
  input = unblocked(std::move(in.writer));
  output = unblocked(std::move(out.reader));
  errors = unblocked(std::move(err.reader));
}

Subprocess::~Subprocess() {
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Subprocess::signal(int number) const { kill(-id_, number); }

}  // namespace tenet::connect
