#pragma once

// What a rule is given, and how it answers.

#include <any>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checks/finding.hpp"
#include "checks/option.hpp"
#include "checks/rule.hpp"
#include "oracles/asset/metric.hpp"
#include "oracles/asset/view.hpp"
#include "oracles/io/memo.hpp"

namespace animaudit::checks {

/// How a rule reaches a file other than its own. The runner reads it and records the dependency.
class References : public io::Memo {
 public:
  /// Valid until the end of the audit in hand.
  virtual Views views_of(const std::string& path) = 0;
};

/// The values that the configuration gives one rule on one asset; later ones win.
using OptionValues = std::vector<const Setting*>;

const Setting* find_setting(const OptionValues& values, const Option& option);
/// The set value or the default; the option has one or the other.
double number_of(const OptionValues& values, const Option& option);

/// What the first rule of a contract works out on a clip, kept for the others.
using SharedWork = std::any;

/// What one run of a rule can reach beside its own view.
struct RuleInputs {
  const Views* views = nullptr;
  const Views* old_views = nullptr;
  std::string_view clip;
  std::string_view old_clip;
  std::function<OptionValues(const Rule&)> values_of;
  SharedWork* shared = nullptr;
  std::map<std::type_index, std::any>* of_asset = nullptr;
  bool wants_evidence = false;
};

/// What a rule asks and answers through. If it neither reports nor skips, it has passed.
class Context {
 public:
  Context(const std::string& path, Profile profile, OptionValues values, References& references,
          const RuleInputs& inputs)
      : path_(path), profile_(profile), values_(std::move(values)), references_(references), inputs_(inputs) {}

  /// Of the asset in hand.
  const std::string& path() const { return path_; }
  Profile profile() const { return profile_; }
  /// For the files around it. What is read becomes a dependency of the asset.
  const io::Source& source() const { return references_.source(); }

  /// The same, for a search that many assets would make alike.
  io::Memo& memo() { return references_; }

  /// Null when the configuration does not set it.
  const Setting* setting(const Option& option) const { return find_setting(values_, option); }
  /// Every value that it is given, for an option whose values add up.
  OptionValues settings(const Option& option) const;
  double number(const Option& option) const { return number_of(values_, option); }
  bool flag(const Option& option) const;
  std::vector<std::string> texts(const Option& option) const;

  /// A view of the file that a path option names. Null, with an error reported, if the file does not have it.
  template <class T>
  const T* reference(const Option& option) {
    return static_cast<const T*>(reference(option, typeid(T)));
  }

  Views views_of(const std::string& path) { return references_.views_of(path); }
  /// Another view of the same asset and clip, or of the old side of a pair. Null if there is none.
  template <class T>
  const T* beside() const {
    return find_view<T>(*inputs_.views, inputs_.clip);
  }
  template <class T>
  const T* beside_old() const {
    return find_view<T>(*inputs_.old_views, inputs_.old_clip);
  }
  /// For an option that one rule declares and its kin read too.
  OptionValues values_of(const Rule& rule) const { return inputs_.values_of(rule); }
  /// What an earlier rule of this contract kept for this clip. Null if none has kept a T.
  template <class T>
  const T* shared_work() const {
    const auto* kept = std::any_cast<std::shared_ptr<const T>>(inputs_.shared);
    return kept == nullptr ? nullptr : kept->get();
  }
  /// Keeps it for the contract's later rules.
  template <class T>
  void share_work(std::shared_ptr<const T> work) {
    *inputs_.shared = std::move(work);
  }

  /// What `make` returns, worked out once for all the rules and clips of this asset or pair.
  template <class T, class Make>
  const T& once(Make make) {
    std::any& kept = (*inputs_.of_asset)[typeid(T)];
    if (!kept.has_value()) kept = std::shared_ptr<const T>(make());
    return *std::any_cast<const std::shared_ptr<const T>&>(kept);
  }

  /// A figure of a pair, for the report.
  void measure(Metric metric) { metrics_.push_back(std::move(metric)); }
  Metrics& metrics() { return metrics_; }
  void report(Finding finding) { findings_.push_back(std::move(finding)); }
  /// With the values that the rule judged, which are worked out only for a page. Findings with one title share them.
  void report(Finding finding, const std::string& title, std::size_t frame_count,
              const std::function<double(std::size_t frame)>& value);
  bool wants_evidence() const { return inputs_.wants_evidence; }
  void skip(std::string reason) { skipped_ = std::move(reason); }
  /// For a rule that ran on only part of the asset. It can still pass, and the report says what was left out.
  void qualify(const std::string& reason);
  const std::optional<std::string>& qualified() const { return qualified_; }
  /// For a contract that the user declared: failing to evaluate it is an error, never a skip.
  void cannot_evaluate(const std::string& reason, std::string subject = {});

  std::vector<Finding>& findings() { return findings_; }
  const std::optional<std::string>& skipped() const { return skipped_; }

 private:
  const void* reference(const Option& option, std::type_index type);

  const std::string& path_;
  Profile profile_;
  OptionValues values_;
  References& references_;
  const RuleInputs& inputs_;
  Metrics metrics_;
  std::vector<Finding> findings_;
  std::map<std::string, std::shared_ptr<const Evidence>> evidence_;
  std::optional<std::string> skipped_;
  std::optional<std::string> qualified_;
};

}  // namespace animaudit::checks
