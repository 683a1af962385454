// A trace file, read whole. Its texts repeat a great deal, so each is kept once.
#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <iosfwd>
#include <map>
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
  Trace() = default;
  // Throws `Error`, naming the line, if the file is no trace.
  explicit Trace(const std::filesystem::path& path);
  // `name` is for errors.
  Trace(std::istream& lines, const std::string& name);

  // After the last entry. `details` is a JSON object with its further fields. Throws `Error`.
  void add(const Entry& entry, const std::string& details);

  // For a trace that lacks plain beliefs, or its beginning: the file of an agent's program, as
  // "file:line", and all that it believes at the end, as terms with their annotations.
  void set_present(std::string_view agent, std::string_view source, std::vector<std::string> facts);
  // Null if that has to be worked out from the entries.
  const std::vector<std::string>* present(std::string_view agent) const;
  // Shared beliefs may be given once, for the empty name.
  const auto& present() const { return present_; }
  // A stale fact, desire, intention or action as it is at the end. It has no `seq` or `time`.
  void add_standing(const Entry& entry);
  const std::deque<Entry>& standings() const { return standings_; }
  // Whether a thing that has no entry did not happen.
  bool is_complete_for(bool is_declared) const {
    return !lacks_start && (is_declared || present_.empty());
  }

  const std::deque<Entry>& entries() const { return entries_; }
  // The last `agent` entry of each name, in the order of their first.
  const std::vector<const Entry*>& agents() const { return agents_; }
  // Null if it is not in the file, which may be the tail of a longer one.
  const Entry* find(std::uint64_t seq) const;
  // The number of a last line that breaks off, or zero.
  std::size_t truncated_line() const { return truncated_line_; }

  bool lacks_start = false;

 private:
  class LineReader;

  void read(std::istream& lines, const std::string& name);
  Entry kept(Entry entry);
  std::string_view keep(std::string_view text);

  std::pmr::monotonic_buffer_resource storage_;
  boost::unordered_flat_set<std::string_view, std::hash<std::string_view>> texts_;
  std::deque<Entry> entries_;
  std::vector<const Entry*> agents_;
  std::map<std::string_view, std::size_t> agent_places_;
  std::deque<Entry> untraced_agents_;
  std::deque<Entry> standings_;
  std::map<std::string_view, std::vector<std::string>> present_;
  std::size_t truncated_line_ = 0;
};

}  // namespace tenet::why
