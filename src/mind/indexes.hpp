#pragma once

#include <atomic>
#include <iterator>

#include "mind/argument_key.hpp"
#include "mind/chains.hpp"

namespace tenet {

// The indexes of one belief table. One thread at a time may add to them while others read.
class Indexes {
 public:
  struct Index {
    Positions positions;
    Chains chains;
    Index* next = nullptr;
  };

  class Iterator {
   public:
    explicit Iterator(Index* index) : index_(index) {}
    Index& operator*() const { return *index_; }
    void operator++() { index_ = index_->next; }
    bool operator==(std::default_sentinel_t /*end*/) const { return index_ == nullptr; }

   private:
    Index* index_;
  };

  Indexes() = default;
  Indexes(const Indexes&) = delete;
  Indexes& operator=(const Indexes&) = delete;
  ~Indexes() {
    for (Index* index = newest(); index != nullptr;) delete std::exchange(index, index->next);
  }

  Iterator begin() const { return Iterator(newest()); }
  static std::default_sentinel_t end() { return {}; }
  bool empty() const { return newest() == nullptr; }

  [[gnu::always_inline]] const Chains* find(Positions positions) const {
    for (const Index& index : *this)
      if (index.positions == positions) return &index.chains;
    return nullptr;
  }
  const Chains& add(Positions positions, Chains chains) {
    newest_.store(new Index{positions, std::move(chains), newest()}, std::memory_order_release);
    return newest()->chains;
  }

 private:
  Index* newest() const { return newest_.load(std::memory_order_acquire); }

  std::atomic<Index*> newest_ = nullptr;
};

}  // namespace tenet
