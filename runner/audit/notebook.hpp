#pragma once

// Keeps the surveys' notes of a run, and fetches those of the files that it did not audit.

#include <deque>
#include <map>
#include <vector>

#include "runner/git/changes.hpp"
#include "runner/workspace/task.hpp"

namespace animaudit::runner {

class Notebook {
 public:
  Notebook(const TaskSetting& setting, std::deque<Auditor>& auditors)
      : setting_(setting), auditors_(auditors), is_noted_(setting.files.size()), is_touched_(setting.files.size()) {}

  /// In a partial run: what has changed. It must outlive this.
  void watch(const git::Changes& changes) { changes_ = &changes; }

  /// Takes the notes out of `result`.
  void add(TaskResult& result);

  /// One survey's part of it.
  class Page final : public Notes {
   public:
    Page(Notebook& notebook, std::size_t survey) : notebook_(notebook), survey_(survey) {}
    void for_each(const std::function<bool(const FoundFile&)>& is_wanted,
                  const std::function<void(const Json&)>& visit) override;
    /// Whether a change touches what a wanted file was read from.
    bool is_touched() const { return is_touched_; }
    /// Frees the notes, once the survey has made its summaries.
    void discard() { notebook_.notes_.erase(survey_); }

   private:
    Notebook& notebook_;
    std::size_t survey_;
    bool is_touched_ = false;
  };

 private:
  void read_unnoted(const std::function<bool(const FoundFile&)>& is_wanted);

  const TaskSetting& setting_;
  std::deque<Auditor>& auditors_;
  const git::Changes* changes_ = nullptr;
  std::vector<bool> is_noted_;
  std::vector<bool> is_touched_;
  std::map<std::size_t, std::map<std::string, std::string>> notes_;  ///< by survey, then by path
};

}  // namespace animaudit::runner
