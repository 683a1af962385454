// The services of `tenet.toml`: hands actions to their connectors, and the answers to the agents.
// Until an action needs one, there is no connector and no thread.
#pragma once

#include <filesystem>

#include "tenet/world.hpp"
#include "world/effects.hpp"

namespace tenet {

namespace connect {
struct Config;
}

class Services {
 public:
  Services(Runtime& runtime, const Options& options);
  // Calls in flight belong to the original. In the copy they fail.
  Services(Runtime& runtime, const Services& other);
  Services(const Services&) = delete;
  Services& operator=(const Services&) = delete;
  ~Services();

  // Reads the file that the options name, or else the one in `folder`, unless one has been read.
  // Throws `Error`.
  void configure(const std::filesystem::path& folder);
  const connect::Config& config() const { return *config_; }

  void begin(const ActionRequest& request);
  void cancel(const ActionCancelled& cancelled);
  bool any_in_flight() const;
  // Each as `cancel` takes it.
  std::vector<ActionCancelled> in_flight() const;
  // Drops the calls in flight, ends sessions and subprocesses, and stops the thread.
  void close();

 private:
  class Exchange;

  void adopt(std::shared_ptr<const connect::Config> config);

  Runtime& runtime_;
  std::optional<std::filesystem::path> named_;
  bool is_offline_;
  std::shared_ptr<const connect::Config> config_;
  std::shared_ptr<Exchange> exchange_;
};

}  // namespace tenet
