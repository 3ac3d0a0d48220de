#pragma once

// Declares a rule, and ties its functions to the views that they take.

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <typeindex>
#include <vector>

#include "checks/finding.hpp"
#include "checks/option.hpp"

namespace animaudit::checks {

class Context;

enum class Scope : std::uint8_t { asset, pair, project };
enum class Profile : std::uint8_t { standard, release, style_transfer };
inline constexpr std::array<std::string_view, 3> profile_names{"default", "release", "style-transfer"};
constexpr std::string_view name_of(Profile profile) { return profile_names[static_cast<std::size_t>(profile)]; }

/// A function of a rule, and what it is to be called on. Made by `on`, `on_pair` and `on_project`.
struct Check {
  Scope scope;
  std::type_index view;
  void (*run)(const void* before, const void* subject, Context& context);
  std::string_view contract;  ///< the `diff` contract that a pair check belongs to
  std::optional<Profile> only_in;
};

/// The one declaration of a rule. The commands `rules` and `explain`, the configuration's checks and the manual read
/// it.
struct Rule {
  std::string_view id;
  Severity severity = Severity::error;
  std::optional<Severity> release_severity;
  std::optional<Severity> style_severity;
  /// Says why a file cannot be read. It is reported for such a file even when it was not selected.
  bool explains_damage = false;
  /// Judges a file that several assets may be made from. A report lists each such finding once.
  bool is_on_shared_input = false;
  /// It runs only in the profile `style-transfer`, or where it is named by its id.
  bool is_for_style_transfer = false;
  std::string_view summary;
  std::string_view why;
  std::string_view fix;
  std::string_view details;  ///< exactly what is measured
  std::string_view example;  ///< configuration
  std::vector<const Option*> options;
  std::vector<Check> checks;

  Severity severity_in(Profile profile) const {
    return (profile == Profile::release          ? release_severity
            : profile == Profile::style_transfer ? style_severity
                                                 : std::nullopt)
        .value_or(severity);
  }
  std::string_view family() const { return id.substr(0, id.find('.')); }
  /// Whether `selector` is this rule's id or family.
  bool answers_to(std::string_view selector) const { return selector == id || selector == family(); }
};

namespace detail {
template <class T, class... Rest>
T first_parameter(void (*)(const T&, Rest...));
template <auto Function>
using ViewOf = decltype(first_parameter(Function));
}  // namespace detail

/// For `void f(const View&, Context&)`: runs on each view of that type.
template <auto Function>
Check on(std::optional<Profile> only_in = std::nullopt) {
  using T = detail::ViewOf<Function>;
  return {
      Scope::asset,
      typeid(T),
      [](const void*, const void* subject, Context& context) { Function(*static_cast<const T*>(subject), context); },
      {},
      only_in};
}

/// For `void f(const View& before, const View& after, Context&)`.
template <auto Function>
Check on_pair(std::string_view contract) {
  using T = detail::ViewOf<Function>;
  return {Scope::pair, typeid(T),
          [](const void* before, const void* after, Context& context) {
            Function(*static_cast<const T*>(before), *static_cast<const T*>(after), context);
          },
          contract};
}

/// For `void f(const View&, Context&)` on one of the small summaries that a run gathers about the whole project.
template <auto Function>
Check on_project() {
  Check check = on<Function>();
  check.scope = Scope::project;
  return check;
}

}  // namespace animaudit::checks
