#pragma once

#include <functional>
#include <memory>

#include <optional>
#include <string>
#include <vector>

#include "checks/finding.hpp"
#include "checks/option.hpp"
#include "checks/rule.hpp"
#include "oracles/asset/metric.hpp"
#include "oracles/asset/view.hpp"
#include "oracles/io/source.hpp"

namespace animaudit::checks {

/// How a rule reaches a file other than its own. The runner reads it and records the dependency.
class References {
 public:
  virtual ~References() = default;
  /// Valid until the end of the audit in hand.
  virtual Views views_of(const std::string& path) = 0;
  virtual const io::Source& source() const = 0;
};

/// The values that the configuration gives one rule on one asset; later ones win.
using Tuned = std::vector<const Setting*>;

const Setting* find_setting(const Tuned& tuned, const Option& option);
/// The set value or the default; the option has one or the other.
double number_of(const Tuned& tuned, const Option& option);

/// What lies around one run of a rule.
struct Surroundings {
  const Views* views = nullptr;
  const Views* old_views = nullptr;
  std::string_view clip;
  std::string_view old_clip;
  std::function<Tuned(const Rule&)> tuned_of;
  std::shared_ptr<const void>* shared = nullptr;
};

/// What a rule asks and answers through. If it neither reports nor skips, it has passed.
class Context {
 public:
  Context(const std::string& path, Profile profile, Tuned tuned, References& references, const Surroundings& around)
      : path_(path), profile_(profile), tuned_(std::move(tuned)), references_(references), around_(around) {}

  /// Of the asset in hand.
  const std::string& path() const { return path_; }
  Profile profile() const { return profile_; }
  /// For the files around it. What is read becomes a dependency of the asset.
  const io::Source& source() const { return references_.source(); }

  /// Null when the configuration does not set it.
  const Setting* setting(const Option& option) const { return find_setting(tuned_, option); }
  /// Every value that it is given, for an option whose values add up.
  Tuned settings(const Option& option) const;
  double number(const Option& option) const { return number_of(tuned_, option); }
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
    return find_view<T>(*around_.views, around_.clip);
  }
  template <class T>
  const T* beside_old() const {
    return find_view<T>(*around_.old_views, around_.old_clip);
  }
  /// For an option that one rule declares and its kin read too.
  Tuned tuned_of(const Rule& rule) const { return around_.tuned_of(rule); }
  /// Work that the rules of one contract share on one clip; its type is theirs to agree on.
  std::shared_ptr<const void>& shared() { return *around_.shared; }

  /// A figure of a pair, for the report.
  void measure(Metric metric) { metrics_.push_back(std::move(metric)); }
  Metrics& metrics() { return metrics_; }
  void report(Finding finding) { findings_.push_back(std::move(finding)); }
  void skip(std::string reason) { skipped_ = std::move(reason); }
  /// For a rule that ran on only part of the asset. It can still pass, and the report says what was left out.
  void qualify(std::string reason) { qualified_ = std::move(reason); }
  const std::optional<std::string>& qualified() const { return qualified_; }
  /// For a contract that the user declared: failing to evaluate it is an error, never a skip.
  void cannot_evaluate(const std::string& reason, std::string subject = {});

  std::vector<Finding>& findings() { return findings_; }
  const std::optional<std::string>& skipped() const { return skipped_; }

 private:
  const void* reference(const Option& option, std::type_index type);

  const std::string& path_;
  Profile profile_;
  Tuned tuned_;
  References& references_;
  const Surroundings& around_;
  Metrics metrics_;
  std::vector<Finding> findings_;
  std::optional<std::string> skipped_;
  std::optional<std::string> qualified_;
};

}  // namespace animaudit::checks
