#include "lab/measure.hpp"

#include <algorithm>
#include <atomic>
#include <future>

#include "lab/dice.hpp"
#include "lab/progress.hpp"

namespace tenet::lab {
namespace {

// Sums of floating-point numbers depend on their grouping, so that is fixed before any thread runs.
constexpr std::uint64_t slices_per_batch = 64;

struct Slice {
  std::size_t batch;
  std::uint64_t first_run;
  std::uint64_t end_run;
  Estimate result;
};

std::vector<Slice> slices_of(std::span<const Batch> batches) {
  std::vector<Slice> slices;
  for (std::size_t batch = 0; batch < batches.size(); ++batch) {
    const std::uint64_t runs = batches[batch].runs;
    const std::uint64_t count = std::min(runs, slices_per_batch);
    for (std::uint64_t i = 0; i < count; ++i)
      slices.push_back({batch, runs * i / count, runs * (i + 1) / count, {}});
  }
  return slices;
}

}  // namespace

std::vector<Estimate> measure(std::span<const Batch> batches, Effort effort) {
  std::vector<Slice> slices = slices_of(batches);
  std::atomic<std::size_t> next = 0;
  std::atomic<std::uint64_t> done = 0;
  std::atomic<bool> has_failed = false;
  const auto work = [&] {
    try {
      for (std::size_t index = 0; (index = next++) < slices.size();) {
        Slice& slice = slices[index];
        for (std::uint64_t run = slice.first_run; run < slice.end_run; ++run, ++done) {
          if (has_failed) return;
          slice.result.add(batches[slice.batch].trial(Dice::stream(effort.seed, run).next()));
        }
      }
    } catch (...) {
      has_failed = true;
      throw;
    }
  };

  std::uint64_t total = 0;
  for (const Batch& batch : batches) total += batch.runs;
  ProgressBar bar(total);
  std::vector<std::future<void>> workers;
  while (workers.size() < std::min<std::size_t>(std::max(effort.threads, 1U), slices.size()))
    workers.push_back(std::async(std::launch::async, work));
  for (std::future<void>& worker : workers) {
    while (worker.wait_for(std::chrono::milliseconds(150)) != std::future_status::ready)
      bar.show(done);
    worker.get();
  }

  std::vector<Estimate> results(batches.size());
  for (const Slice& slice : slices) results[slice.batch].merge(slice.result);
  return results;
}

}  // namespace tenet::lab
