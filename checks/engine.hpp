#pragma once

// Runs the rules that apply to an asset, a pair or the project.

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "checks/policy.hpp"
#include "checks/shared.hpp"

namespace animaudit::checks {

/// How the rules ended on one asset, or on the project. A rule with a finding has not passed.
struct Outcome {
  std::vector<Finding> findings;
  Shared<std::set<std::string_view>> passed;
  Shared<std::map<std::string_view, std::string>> skipped;  ///< rule to reason

  Metrics metrics;          ///< of a pair
  bool is_partial = false;  ///< a comparison left out some of its contract's rules

  void absorb(Outcome other);
  bool has_error() const;
  /// Whether any rule passed or failed. A skip is neither.
  bool has_verdict() const { return !findings.empty() || !passed->empty(); }
  bool has_judged(std::string_view rule) const;
};

/// Runs the registry's rules under a policy.
class Engine {
 public:
  Engine(const Policy& policy, References& references) : policy_(policy), references_(references) {}

  Outcome audit(const std::string& path, const Views& views) const;
  /// Why the asset cannot be read; no finding if it can.
  Outcome explain_damage(const std::string& path, const Views& views) const;
  /// The findings are put on `path`, the newer side.
  Outcome compare(std::string_view contract, const std::string& path, const Views& before, const Views& after) const;
  /// For an asset that should have been compared and has no other side.
  Outcome skip_comparison(std::string_view contract, const std::string& path, const Views& views,
                          const std::string& reason) const;
  /// An error for a comparison that damage prevented, for when the rules that explain the damage raised none.
  Outcome fail_comparison(const std::string& path, const std::string& reason) const;
  Outcome audit_project(const Views& summaries) const;

  /// Runs one rule again, so that its findings come with their evidence. `before` is empty unless there is a pair.
  std::vector<Finding> replay(const Rule& rule, const std::string& path, const Views& before, const Views& after) const;

  Engine with(const Policy& policy) const { return {policy, references_}; }

 private:
  void run(const Rule& rule, const Check& check, const RuleSettings& settings, const std::string& path,
           const View* before, const View& view, RuleInputs inputs, Outcome& outcome) const;

  Outcome run_pair(std::string_view contract, const std::string& path, const Views& before, const Views& after) const;
  void report_lost_rules(std::string_view contract, const std::string& path, const Views& before,
                         Outcome& outcome) const;
  void report_lost_views(std::string_view contract, const std::string& path, const Views& before, const Views& after,
                         Outcome& outcome) const;

  const Policy& policy_;
  References& references_;
  const Rule* replayed_ = nullptr;
};

}  // namespace animaudit::checks
