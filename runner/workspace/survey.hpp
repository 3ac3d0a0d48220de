#pragma once

// How a rule on the whole project gets what it needs. Partial runs and the cache know only this.

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "oracles/io/json_fwd.hpp"
#include "reports/report.hpp"
#include "runner/workspace/history.hpp"
#include "runner/workspace/project_index.hpp"

namespace animaudit::runner {

class Selection;

/// What one survey noted of the assets, whether they were audited in this run, taken from the cache, or neither.
class Notes {
 public:
  virtual ~Notes() = default;
  /// Visits those that are not null, in the order of the files. A wanted file that was not audited is read for its
  /// note.
  virtual void for_each(const std::function<bool(const FoundFile&)>& is_wanted,
                        const std::function<void(const Json&)>& visit) = 0;
};

/// One is made for each run, and its functions are called in this order.
class Survey {
 public:
  Survey() = default;
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;
  virtual ~Survey() = default;

  /// Adds the files that must be compared with each other.
  virtual void add_pairings(std::vector<Pairing>& /*pairings*/) {}
  /// Under `--since` or `--changed`, brings in the assets that a change bears on. A finding is not lost for want of
  /// this: all of a survey's findings count once a change touches what it has `observed`, or an asset whose note it
  /// wanted.
  virtual void select(Selection& /*selection*/, Notes& /*notes*/) {}
  /// What to keep of an asset, or null. The cache stores it, so it may depend only on the settings and on `read`, which
  /// is what loading the asset read. Called from any thread.
  virtual Json note(const FoundFile& found, const LoadedFile& file, const io::Observations& read);
  /// Shows what the assets were. `history` lasts only for the call.
  virtual void look_back(const History& /*history*/) {}
  /// The summaries for the rules to judge. They point into the survey.
  virtual Views finish(Notes& notes) = 0;
  /// The summaries have been judged, so a survey that needs them no more can free them.
  virtual void release() {}
  /// May change the findings on the audited assets in the light of the summaries, and say what was covered.
  virtual void reconsider(reports::Report& /*report*/) {}
  /// All that the summaries were made from, beside the notes.
  virtual io::Observations observed() const { return {}; }
  /// What they lack, as it could not be read.
  virtual io::UnreadFiles unread() const { return {}; }
};

/// A file or a folder that a search came across.
struct SearchEntry {
  const io::Source& source;
  const std::string& path;
  const std::string& identity;
  const io::Entry& entry;
  bool is_empty_folder;
  /// The identities of the folders that the search has entered.
  const std::set<std::string>& searched;

  bool is_folder() const { return entry.type == io::EntryType::folder; }
};

struct SurveyKind {
  /// `sighted` has the paths that `looks_for` took. All three outlive the survey.
  std::unique_ptr<Survey> (*make)(const Workspace& workspace, const Discovery& discovery,
                                  const std::vector<std::string>& sighted);
  /// For a survey that needs to know of files or folders that are no assets. May be null.
  bool (*looks_for)(const SearchEntry& seen);
  /// Adds to the changes that a diff found what the project around them says. May be null.
  void (*explain_changes)(const Workspace& workspace, std::vector<reports::Entry>& entries);
  /// For `diff` and `bless`, which make no survey: what the project around `files` says against their changes. Each
  /// finding has its assets as its parts. May be null.
  checks::Outcome (*judge_changes)(const Workspace& workspace, const std::vector<FoundFile>& files,
                                   const History& history);
};

}  // namespace animaudit::runner
