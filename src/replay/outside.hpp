// What the outside has answered so far, in place of the disk and the services.
#pragma once

#include <memory>

#include "replay/events.hpp"

namespace tenet::replay {

// Copies share the texts.
class Outside final : public FileSystem {
 public:
  // False if that is the answer already.
  bool take(const Answer& answer);

  std::optional<std::string> read(const std::string& path) const override;
  // For an empty name, every file that has been read.
  std::vector<std::string> list(const std::string& folder) const override;
  void review(const Program& program, Problems& problems) const;

 private:
  using Texts = std::vector<std::string>;

  const Texts& find(Answer::Question question, const std::string& path) const;

  std::map<std::pair<Answer::Question, std::string>, std::shared_ptr<const Texts>> answers_;
};

// As a `Review` names it.
std::string path_of(const Program& program);

}  // namespace tenet::replay
