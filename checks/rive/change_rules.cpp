#include "checks/rive/change_rules.hpp"

#include <fmt/core.h>

#include <limits>
#include <map>
#include <set>

#include "checks/motion/differences.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/rive/alignment.hpp"
#include "oracles/formats/rive/compare.hpp"
#include "oracles/formats/rive/movements.hpp"
#include "oracles/formats/rive/structure_changes.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using rive::Name;
using NameKind = Name::Kind;

constexpr double outweighs_any_motion = std::numeric_limits<double>::infinity();

/// The names that a look-up can reach, by kind and place.
class NameIndex {
 public:
  using Siblings = std::map<std::string_view, const Name*>;

  explicit NameIndex(const rive::Names& names) {
    for (const Name& name : names.all)
      if (!name.is_hidden && groups_[{name.kind, name.owner, name.within}].emplace(name.name, &name).second &&
          !name.name.empty())
        reachable.push_back(&name);
  }

  const Siblings& siblings(const Name& name) const {
    const auto group = groups_.find({name.kind, name.owner, name.within});
    return group != groups_.end() ? group->second : none_;
  }

  const Name* find(const Name& name) const {
    return siblings(name).contains(name.name) ? siblings(name).at(name.name) : nullptr;
  }

  /// Whether all that the name lies in is there; if not, the outermost of those stands for it.
  bool has_place_of(const Name& name) const {
    const NameKind owner = name.kind == NameKind::property || name.kind == NameKind::instance ? NameKind::view_model
                           : name.kind == NameKind::enum_value                                ? NameKind::enumeration
                                                                                              : NameKind::artboard;
    if (!name.owner.empty() && find({.kind = owner, .name = name.owner}) == nullptr) return false;
    const std::size_t slash = name.kind == NameKind::nested ? name.name.rfind('/') : std::string::npos;
    const std::string outer = slash != std::string::npos ? name.name.substr(0, slash) : name.within;
    const bool is_in_machine = name.kind == NameKind::input || name.kind == NameKind::layer;
    return outer.empty() ||
           find({.kind = is_in_machine ? NameKind::machine : NameKind::nested, .owner = name.owner, .name = outer}) !=
               nullptr;
  }

  std::vector<const Name*> reachable;

 private:
  std::map<std::tuple<NameKind, std::string_view, std::string_view>, Siblings> groups_;
  Siblings none_;
};

/// An app supplies an asset by its name only if the file does not hold it.
bool is_addressed(const Name& name) { return name.kind != NameKind::asset || name.detail != "embedded"; }

/// The new name that a lost one has most likely become.
const Name* successor(const Name& lost, const NameIndex& before, const NameIndex& after) {
  constexpr std::size_t most_candidates = 200;
  if (after.siblings(lost).size() > most_candidates) return nullptr;
  std::vector<std::string> added;
  for (const auto& [text, name] : after.siblings(lost))
    if (before.find(*name) == nullptr) added.emplace_back(text);
  const bool is_only_change = added.size() == 1 && before.siblings(lost).size() == after.siblings(lost).size();
  const auto likeliest = is_only_change ? added.front() : text::nearest(lost.name, added);
  return likeliest ? after.siblings(lost).at(*likeliest) : nullptr;
}

void report_default(std::string_view what, std::string subject, const rive::Part* before, const rive::Part* after,
                    bool is_still_there, Context& context) {
  if (before == nullptr || after == nullptr || before->name() == after->name() || !is_still_there) return;
  context.report({.message = fmt::format("the default {} went from {} to {}", what, text::quoted(before->name()),
                                         text::quoted(after->name())),
                  .subject = std::move(subject),
                  .weight = outweighs_any_motion});
}

void check_defaults(const rive::Scene& before, const rive::Scene& after, Context& context) {
  // A default that was only renamed is reported as a name that is gone.
  const auto has_moved = [](const auto& old_parts, const auto& new_parts, const rive::Part* then,
                            const rive::Part* now) {
    return then != nullptr && now != nullptr &&
           (find_named(new_parts, then->name()) != nullptr || find_named(old_parts, now->name()) != nullptr);
  };
  const rive::Artboard* first = rive::at(before.artboards, 0);
  const rive::Artboard* first_now = rive::at(after.artboards, 0);
  report_default("artboard", "default artboard", first, first_now,
                 has_moved(before.artboards, after.artboards, first, first_now), context);
  for (const auto& [then, now] : rive::pair_up(before.artboards, after.artboards)) {
    const std::string of = " of " + text::quoted(now->name());
    report_default("state machine" + of, fmt::format("{}/default state machine", now->name()), then->default_machine(),
                   now->default_machine(),
                   has_moved(then->machines, now->machines, then->default_machine(), now->default_machine()), context);
    const rive::ViewModel* model = rive::at(before.view_models, then->object->whole(rive::Key::Artboard_viewModelId));
    if (model != nullptr && rive::at(after.view_models, now->object->whole(rive::Key::Artboard_viewModelId)) == nullptr)
      context.report(
          {.message = fmt::format("the artboard {} no longer has a view model to bind", text::quoted(now->name())),
           .subject = fmt::format("{}/view model", now->name()),
           .weight = outweighs_any_motion});
  }
}

void check_breaking(const rive::Document& old_file, const rive::Document& new_file, Context& context) {
  const NameIndex before(old_file.names);
  const NameIndex after(new_file.names);
  std::set<const Name*> successors;
  for (const Name* name : before.reachable) {
    if (!is_addressed(*name) || !after.has_place_of(*name)) continue;
    const Name* now = after.find(*name);
    std::string change;
    if (now == nullptr) {
      const Name* heir = successor(*name, before, after);
      successors.insert(heir);
      const bool is_space = heir != nullptr && text::trim(heir->name) == text::trim(name->name);
      change = heir == nullptr ? "is gone"
                               : fmt::format("is gone; it seems to be {} now{}", text::quoted(heir->name),
                                             is_space ? " (they differ by a space at one end)" : "");
    } else if (now->type != name->type) {
      change = "is now a " + now->type;
    } else if (name->kind == NameKind::property && now->detail != name->detail) {
      change = fmt::format("held {} and now holds {}", text::quoted(name->detail), text::quoted(now->detail));
    }
    if (!change.empty())
      context.report({.message = fmt::format("{} {}", name->description(), change),
                      .subject = name->subject(),
                      .weight = outweighs_any_motion});
  }
  check_defaults(old_file.scene, new_file.scene, context);
  for (const Name* name : after.reachable)
    if (is_addressed(*name) && before.has_place_of(*name) && before.find(*name) == nullptr &&
        !successors.contains(name))
      context.report(
          {.message = name->description() + " is new", .subject = name->subject(), .severity = Severity::note});
}

}  // namespace

void report_rive_structure(const rive::Document& before, const rive::Document& after, Context& context) {
  for (rive::StructureChange& change : rive::structure_changes(before.scene, after.scene))
    context.report({.message = std::move(change.description),
                    .subject = std::move(change.subject),
                    .severity = change.is_idle ? std::optional(Severity::note) : std::nullopt,
                    .weight = change.is_idle ? 0 : outweighs_any_motion});
}

void report_rive_movements(const rive::Document& before, const rive::Document& after, Context& context) {
  const rive::Tolerance tolerance{context.number(turn_tolerance), context.number(pixel_tolerance),
                                  context.number(ratio_tolerance)};
  for (const rive::Movement& moved : rive::movements(before.scene, after.scene, tolerance)) {
    Finding finding{.message = fmt::format(
                        "in {}, {} went from {} to {}{}{}", moved.place, moved.what, moved.before, moved.after,
                        moved.is_animated ? fmt::format(" at frame {}", moved.worst_frame) : "",
                        moved.values_changed > 1 ? fmt::format("; {} values changed", moved.values_changed) : ""),
                    .subject = moved.subject,
                    .measured = moved.size,
                    .limit = moved.size ? std::optional(moved.limit) : std::nullopt,
                    .unit = moved.unit,
                    .weight = moved.weight};
    if (moved.is_animated) {
      finding.frames = FrameRange{moved.first_frame, moved.last_frame};
      finding.worst_frame = moved.worst_frame;
    }
    context.report(std::move(finding));
  }
}

const Rule rive_breaking{
    .id = "rive.breaking",
    .summary = "A name that code can address is gone or has another type, or a default has changed.",
    .why = "The app still compiles, and crashes when it first uses the name.",
    .fix = "Give the name back, or change the app along with it and accept the change with `animaudit bless PATH`.",
    .details =
        "It compares a file with its golden, or with the old side of a diff. It covers every name that `inspect` "
        "lists, except those of embedded assets. It also reports a change of the default artboard, or of an artboard's "
        "default state machine. A new name is a note.",
    .checks = {on_pair<check_breaking>("same")}};

}  // namespace animaudit::checks
