#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "fixtures/humanoid.hpp"
#include "tests/support/process.hpp"

namespace animaudit::test {

using Names = std::vector<std::string>;

/// A finding of a JSON report. Absent numbers are -1.
struct Found {
  std::string rule;
  std::string severity;
  std::string path;
  std::string message;
  std::string subject;
  std::string fingerprint;
  int line = -1;
  int first_frame = -1;
  int last_frame = -1;
  double measured = -1;
};

/// A JSON document, reached by JSON pointers, so that test files need not compile the JSON library.
struct Answer {
  int status = 0;
  std::string json;

  /// Compact JSON; a string comes without its quotes. Throws if it is absent.
  std::string at(const std::string& pointer) const;
  double number(const std::string& pointer) const { return std::stod(at(pointer)); }
  /// What `pointer` gives in each item of the array at `list`.
  Names each(const std::string& list, const std::string& pointer = "") const;
};

/// The JSON report of `check` or `diff`.
struct Audit : Answer {
  std::vector<Found> findings;
  std::set<std::string> passed;

  Names paths() const { return each("/assets", "/path"); }
  /// Of the errors and warnings, in order.
  Names rules() const;
  std::vector<Found> of(std::string_view rule) const;
  Names messages(std::string_view rule) const;
  /// Throws unless the rule has exactly one finding.
  Found only(std::string_view rule) const;
};

/// A scratch folder in which the real program runs.
class Project : public Scratch {
 public:
  using Scratch::write;
  void write(const std::string& name, const motion::Motion& motion) const { write(name, fixtures::to_bvh(motion)); }
  void configure(const std::string& toml) const { write("animaudit.toml", toml); }
  /// Turns goldens on if nothing is configured, and throws unless the blessing succeeds.
  void bless() const;

  Finished run(const Names& arguments) const { return run_animaudit(arguments, root()); }
  /// These throw if the command could not run.
  Answer ask(const Names& arguments) const;
  Audit audit(Names arguments = {"check"}) const;
  /// The diagnostic of a command that must exit with 2; throws if it does not.
  std::string refusal(const Names& arguments) const;
};

/// Throws unless `text` holds `from`.
std::string replaced(std::string text, std::string_view from, std::string_view to);
std::string replaced_everywhere(std::string text, std::string_view from, std::string_view to);

}  // namespace animaudit::test
