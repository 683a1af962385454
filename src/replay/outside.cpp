#include "replay/outside.hpp"

namespace tenet::replay {

const Outside::Texts& Outside::find(Answer::Question question, const std::string& path) const {
  static const Texts none;
  const auto found = answers_.find({question, path});
  return found != answers_.end() ? *found->second : none;
}

bool Outside::take(const Answer& answer) {
  if (find(answer.question, answer.path) == answer.texts) return false;
  answers_[{answer.question, answer.path}] = std::make_shared<Texts>(answer.texts);
  return true;
}

std::optional<std::string> Outside::read(const std::string& path) const {
  const Texts& texts = find(Answer::Question::Read, path);
  return texts.empty() ? std::nullopt : std::optional(texts.front());
}

std::vector<std::string> Outside::list(const std::string& folder) const {
  if (!folder.empty()) return find(Answer::Question::List, folder);
  std::vector<std::string> paths;
  for (const auto& [key, texts] : answers_)
    if (key.first == Answer::Question::Read && !texts->empty()) paths.push_back(key.second);
  return paths;
}

void Outside::review(const Program& program, Problems& problems) const {
  for (const std::string& message : find(Answer::Question::Review, path_of(program)))
    problems.push_back({.code = "config", .span = program.source, .message = message});
}

std::string path_of(const Program& program) {
  return program.source.file ? program.source.file->path() : "";
}

}  // namespace tenet::replay
