// Writes a run to a file as it goes, so that a crash loses a fraction of a millisecond at most.
#pragma once

#include <chrono>
#include <cstdio>
#include <filesystem>

#include "replay/chronicle.hpp"

namespace tenet::replay {

class Recorder final : private Chronicle::Reader {
 public:
  // Before the world is loaded. `archive` is its store, or null. Throws `Error`.
  Recorder(std::filesystem::path path, Chronicle& chronicle, durable::Archive* archive);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  // Throws `Error` if anything was lost.
  void close(const End& end);

  // Is told at once if the file can no longer be written. The run goes on without it.
  std::function<void(const std::string&)> on_failure;

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void open();
  template <class Kind>
  void write(const Kind& event);
  void flush();
  void check() const;

  void take(std::string_view event) override;
  void end_batch() override;
  void note_rest() override { flush(); }

  std::filesystem::path path_;
  std::weak_ptr<Chronicle> chronicle_;
  std::unique_ptr<std::FILE, Closer> file_;
  std::string waiting_;
  std::chrono::steady_clock::time_point next_flush_;
  std::string failure_;
};

}  // namespace tenet::replay
