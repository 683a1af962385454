// What has changed since a store last looked. A container marks each item that is reached for
// writing, so saving costs in proportion to the work done. It starts marking only once it has been
// saved whole, and until then costs one test.
#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "mind/box.hpp"

namespace tenet {

// For numbered items.
class Marks {
 public:
  // True the first time.
  [[gnu::noinline]] bool mark(std::uint32_t index) {
    if (index >= is_marked_.size()) is_marked_.resize(std::size_t{index} * 2 + 64);
    if (is_marked_[index]) return false;
    is_marked_[index] = true;
    marked_.push_back(index);
    return true;
  }
  const std::vector<std::uint32_t>& marked() const { return marked_; }
  void clear() {
    for (const std::uint32_t index : marked_) is_marked_[index] = false;
    marked_.clear();
  }

 private:
  std::vector<std::uint32_t> marked_;
  std::vector<bool> is_marked_;
};

template <class Key, class Value, class Less = std::less<>>
using Map = std::map<Key, Value, Less, memory::Allocator<std::pair<const Key, Value>>>;

template <class Key, class Value, class Less = std::less<>>
class MarkedMap {
 public:
  using Items = Map<Key, Value, Less>;
  using Place = typename Items::iterator;

  bool empty() const { return items_.empty(); }
  std::size_t size() const { return items_.size(); }
  bool contains(const Key& key) const { return items_.contains(key); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }
  auto find(const Key& key) const { return items_.find(key); }
  const Value& at(const Key& key) const { return items_.at(key); }

  Place end() { return items_.end(); }
  Place find(const Key& key) { return marking(key).find(key); }
  Value& at(const Key& key) { return marking(key).at(key); }
  Value& operator[](const Key& key) { return marking(key)[key]; }
  auto emplace(const Key& key, Value value) { return marking(key).emplace(key, std::move(value)); }
  std::size_t erase(const Key& key) { return marking(key).erase(key); }
  // These two take what `find` has marked.
  void erase(Place place) { items_.erase(place); }
  auto extract(Place place) { return items_.extract(place); }
  auto extract(const Key& key) { return marking(key).extract(key); }

  // For reaching items without marking them.
  Items& unmarked() { return items_; }
  // The keys that were marked, or all of them the first time.
  std::vector<Key> take_marks() {
    std::vector<Key> keys;
    if (!marks_) {
      start_marking();
      for (const auto& [key, value] : items_) keys.push_back(key);
      return keys;
    }
    keys.swap(*marks_);
    const auto are_equal = [](const Key& a, const Key& b) { return !Less()(a, b); };
    std::ranges::sort(keys, Less());
    keys.erase(std::ranges::unique(keys, are_equal).begin(), keys.end());
    return keys;
  }
  void start_marking() { marks_ = Box<std::vector<Key>>::make(); }
  void stop_marking() { marks_ = {}; }

 private:
  Items& marking(const Key& key) {
    if (marks_) [[unlikely]]
      marks_->push_back(key);
    return items_;
  }

  Items items_;
  Box<std::vector<Key>> marks_;
};

}  // namespace tenet
