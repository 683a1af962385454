// A trace file, read whole. Its texts repeat a great deal, so each is kept once.
#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

namespace tenet::why {

struct Entry {
  // The agent whose state it changes; empty for a shared belief.
  std::string_view owner() const { return shared.empty() ? agent : std::string_view(); }

  std::uint64_t seq = 0;
  double time = 0;
  std::string_view agent, kind, subject, to, reason, at;
  std::span<const std::uint64_t> causes;
  std::string_view annotations, replaces, shared, intention, plans, performative, peer;
};

class Trace {
 public:
  // Throws `Error`, naming the line, if the file is no trace.
  explicit Trace(const std::filesystem::path& path);

  const std::deque<Entry>& entries() const { return entries_; }
  // The last `agent` entry of each name, in the order of their first.
  const std::vector<const Entry*>& agents() const { return agents_; }
  // Null if it is not in the file, which may be the tail of a longer one.
  const Entry* find(std::uint64_t seq) const;
  // The number of a last line that breaks off, or zero.
  std::size_t truncated_line() const { return truncated_line_; }

 private:
  class LineReader;

  std::string_view keep(std::string_view text);

  std::pmr::monotonic_buffer_resource storage_;
  boost::unordered_flat_set<std::string_view, std::hash<std::string_view>> texts_;
  std::deque<Entry> entries_;
  std::vector<const Entry*> agents_;
  std::size_t truncated_line_ = 0;
};

}  // namespace tenet::why
