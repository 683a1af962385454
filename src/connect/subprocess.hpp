// A child process with pipes for its standard streams.
#pragma once

#include <sys/types.h>

#include <string>

#include "connect/loop.hpp"

namespace tenet::connect {

class Subprocess {
 public:
  // The program is looked up in this process's PATH, and gets only the given `environment`. It is
  // told to end when the calling thread does, even by `kill -9`. Throws `std::system_error`.
  Subprocess(std::vector<std::string> command, std::vector<std::string> environment,
             const std::string& folder);
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  // Kills it, with its own children.
  ~Subprocess();

  void signal(int number) const;

  // None of them blocks.
  Descriptor input;
  Descriptor output;
  Descriptor errors;

 private:
  pid_t id_ = -1;
};

}  // namespace tenet::connect
