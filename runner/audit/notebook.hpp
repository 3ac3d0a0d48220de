#pragma once

// Keeps the surveys' notes of a run, and fetches those of the files that it did not audit.

#include <deque>
#include <map>
#include <vector>

#include "runner/audit/task.hpp"

namespace animaudit::runner {

class Notebook {
 public:
  Notebook(const TaskSetting& setting, std::deque<Auditor>& auditors)
      : setting_(setting), auditors_(auditors), is_noted_(setting.files.size()) {}

  /// Takes the notes out of `result`.
  void add(TaskResult& result);

  /// One survey's part of it.
  class Page final : public Notes {
   public:
    Page(Notebook& notebook, std::size_t survey) : notebook_(notebook), survey_(survey) {}
    std::vector<const Json*> of_files(const std::function<bool(const Found&)>& is_wanted) override;

   private:
    Notebook& notebook_;
    std::size_t survey_;
  };

 private:
  void read_unnoted(const std::function<bool(const Found&)>& is_wanted);

  const TaskSetting& setting_;
  std::deque<Auditor>& auditors_;
  std::vector<bool> is_noted_;
  std::map<std::size_t, std::map<std::string, Json>> notes_;  ///< by survey, then by path
};

}  // namespace animaudit::runner
