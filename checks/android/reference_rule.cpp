#include "checks/android/reference_rule.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/android/app.hpp"
#include "checks/context.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using app::Use;
using rive::Name;

/// Why one file does not have what a use asks for. Of several files, the nearest miss is reported.
struct Miss {
  std::string lacks;  ///< "has no state machine 'Brain'; did you mean ...?"
  int nearness = 0;
};

class LookUp {
 public:
  /// `artboard` is empty for the default one, and nothing for any.
  LookUp(const rive::Names& names, const std::optional<std::string>& artboard) : names_(names), artboard_(artboard) {
    if (artboard_ && artboard_->empty() && names.default_artboard() != nullptr)
      artboard_ = names.default_artboard()->name;
  }

  std::optional<Miss> run(const Use& use) const {
    using enum Use::Kind;
    // A missing artboard is reported where it is named.
    if (use.kind != artboard && artboard_ && !artboard_->empty() && names_.find({.name = *artboard_}) == nullptr)
      return std::nullopt;
    switch (use.kind) {
      case artboard: return find({Name::Kind::artboard}, std::nullopt, std::nullopt, use.name);
      case animation: return find_animation(use.name);
      case machine: return find({Name::Kind::machine}, artboard_, std::nullopt, use.name);
      case animation_or_machine:
        return find({Name::Kind::animation, Name::Kind::machine}, artboard_, std::nullopt, use.name);
      case input: return find_within(Name::Kind::machine, Name::Kind::input, use);
      case nested_input: return find_within(Name::Kind::nested, Name::Kind::nested_input, use);
      case text_run: return find_within(Name::Kind::nested, Name::Kind::text_run, use);
      case view_model: return find({Name::Kind::view_model}, std::nullopt, std::nullopt, use.name);
      case instance: return find({Name::Kind::instance}, std::nullopt, std::nullopt, use.name);
      case asset: return find({Name::Kind::asset}, std::nullopt, std::nullopt, use.name, use.type);
      case property: return find_property(std::nullopt, use.name, use.type);
      case bound_model: return find_bound_model();
      default: return std::nullopt;
    }
  }

 private:
  using Scope = std::optional<std::string>;

  std::optional<Miss> find(std::initializer_list<Name::Kind> kinds, const Scope& owner, const Scope& within,
                           const std::string& name, const std::string& type = {}) const {
    std::vector<std::string> offered;
    const Name* retyped = nullptr;
    const Name* elsewhere = nullptr;
    for (const Name& each : names_.all) {
      if (each.is_hidden || std::find(kinds.begin(), kinds.end(), each.kind) == kinds.end()) continue;
      if (each.owner != owner.value_or(each.owner) || each.within != within.value_or(each.within)) {
        if (each.name == name) elsewhere = &each;
      } else if (each.name != name) {
        offered.push_back(each.name);
      } else if (type.empty() || each.type == type) {
        return std::nullopt;
      } else {
        retyped = &each;
      }
    }
    if (retyped != nullptr) return Miss{fmt::format("has {}, where a {} is needed", retyped->description(), type), 3};
    const Name wanted{.kind = *kinds.begin(), .owner = owner.value_or(""), .within = within.value_or("")};
    const std::string help =
        elsewhere != nullptr ? "; there is one" + elsewhere->place() : text::suggestion(name, offered);
    return Miss{fmt::format("has no {} {}{}{}", name_of(wanted.kind), text::quoted(name), wanted.place(), help),
                help.empty() ? 0 : 2};
  }

  std::optional<Miss> find_animation(const std::string& name) const {
    auto miss = find({Name::Kind::animation}, artboard_, std::nullopt, name);
    if (miss && !find({Name::Kind::machine}, artboard_, std::nullopt, name))
      return Miss{fmt::format("has {} as a state machine, where an animation is needed", text::quoted(name)), 3};
    return miss;
  }

  std::optional<Miss> find_within(Name::Kind outer, Name::Kind inner, const Use& use) const {
    const bool has_outer = !use.within.value_or("").empty();
    if (auto miss = has_outer ? find({outer}, artboard_, std::nullopt, *use.within) : std::nullopt)
      return outer == Name::Kind::nested && !names_.has_every_path ? std::nullopt : miss;
    auto miss = find({inner}, artboard_, use.within, use.name, use.type);
    if (miss) miss->nearness += 4;
    return miss;
  }

  std::optional<Miss> find_property(const Scope& model, const std::string& path, const std::string& type,
                                    int depth = 0) const {
    constexpr int deepest = 8;
    const std::size_t slash = path.find('/');
    if (slash == std::string::npos) return find({Name::Kind::property}, model, std::nullopt, path, type);
    const std::string head = path.substr(0, slash);
    auto miss = find({Name::Kind::property}, model, std::nullopt, head, "view-model");
    if (miss || depth > deepest) return miss;
    for (const Name& each : names_.all) {
      if (each.kind != Name::Kind::property || each.name != head || each.type != "view-model" ||
          each.owner != model.value_or(each.owner))
        continue;
      miss = find_property(each.detail, path.substr(slash + 1), type, depth + 1);
      if (!miss || model) break;
    }
    return miss;
  }

  std::optional<Miss> find_bound_model() const {
    for (const Name& each : names_.all)
      if (each.kind == Name::Kind::artboard && each.name == artboard_.value_or(each.name) && !each.detail.empty())
        return std::nullopt;
    return Miss{fmt::format("has no view model to bind{}", artboard_ ? " to " + text::quoted(*artboard_) : "")};
  }

  const rive::Names& names_;
  Scope artboard_;
};

bool is_resource(const std::string& path, std::string_view name) {
  return path::stem(path) == name && path::file_name(path::parent(path)).starts_with("raw");
}

class ModuleCheck {
 public:
  ModuleCheck(const AndroidModules::Module& module, Context& context) : module_(module), context_(context) {}

  void check(const Use& use) const {
    if (use.kind == Use::Kind::unreadable)
      return report(use, "its names cannot be checked, since the file " + use.name);
    if (use.kind == Use::Kind::unchecked) return leave(use, use.name);
    if (use.kind == Use::Kind::resource) return check_resource(use);
    use.targets.empty() ? check_anywhere(use) : check_shown(use);
  }

 private:
  void report(const Use& use, std::string message, std::optional<Severity> severity = std::nullopt) const {
    context_.report({.message = std::move(message),
                     .subject = severity                          ? use.through
                                : use.within.value_or("").empty() ? use.name
                                                                  : fmt::format("{}/{}", *use.within, use.name),
                     .line = use.line,
                     .severity = severity,
                     .path = use.path});
  }

  void leave(const Use& use, std::string_view why) const {
    report(use, fmt::format("{} is not checked: {}", use.through, why), Severity::note);
  }

  void check_resource(const Use& use) const {
    std::vector<std::string> offered;
    for (const RiveSummary& file : module_.files) {
      if (is_resource(file.path, use.name) && !file.names && !file.is_audited)
        return report(use, fmt::format("{}: {} does not load", use.through, file.path));
      offered.emplace_back(path::stem(file.path));
    }
    if (std::any_of(module_.files.begin(), module_.files.end(),
                    [&](const RiveSummary& file) { return is_resource(file.path, use.name); }))
      return;
    for (const android::RawEntry& entry : module_.raw)
      if (is_resource(entry.path, use.name))
        return report(use, fmt::format("{}: {} is no Rive file", use.through, entry.path));
    report(use, fmt::format("{}: there is no raw resource {}{}", use.through, text::quoted(use.name),
                            text::suggestion(use.name, offered)));
  }

  /// One of the resources must do, and then in each of its qualified forms.
  void check_shown(const Use& use) const {
    std::optional<std::pair<Miss, const RiveSummary*>> nearest;
    for (const app::Target& target : use.targets) {
      bool is_missed = false;
      for (const RiveSummary& file : module_.files) {
        if (!is_resource(file.path, target.resource)) continue;
        if (!file.names) return leave(use, file.path + " does not load");
        const auto miss = LookUp(*file.names, target.artboard).run(use);
        is_missed |= miss.has_value();
        if (miss && (!nearest || miss->nearness > nearest->first.nearness)) nearest.emplace(*miss, &file);
      }
      if (!is_missed) return;
    }
    report(use, fmt::format("{}: {} {}", use.through, nearest->second->path, nearest->first.lacks));
  }

  void check_anywhere(const Use& use) const {
    if (module_.files.empty()) return leave(use, "the module has no Rive file");
    std::optional<std::pair<Miss, const RiveSummary*>> nearest;
    const RiveSummary* broken = nullptr;
    for (const RiveSummary& file : module_.files) {
      if (!file.names) {
        broken = &file;
        continue;
      }
      const auto miss = LookUp(*file.names, std::nullopt).run(use);
      if (!miss) return;
      if (!nearest || miss->nearness > nearest->first.nearness) nearest.emplace(*miss, &file);
    }
    if (broken != nullptr && broken->is_audited) return leave(use, broken->path + " does not load");
    if (!nearest) return report(use, fmt::format("{}: no Rive file of the module loads", use.through));
    report(use,
           fmt::format("{}: {}{} {}", use.through, module_.files.size() > 1 ? "no Rive file of the module fits; " : "",
                       nearest->second->path, nearest->first.lacks));
  }

  const AndroidModules::Module& module_;
  Context& context_;
};

void check_references(const AndroidModules& app, Context& context) {
  bool has_use = false;
  for (const AndroidModules::Module& module : app.modules) {
    has_use |= !module.uses.empty();
    for (const Use& use : module.uses) ModuleCheck(module, context).check(use);
  }
  if (!has_use) context.skip("no layout or code passes a name to Rive");
}

}  // namespace

const Rule android_reference{
    .id = "android.reference",
    .summary = "A layout or code names something that the Rive file does not have.",
    .why = "A wrong name throws. Inputs are applied on the render thread, so no `try` around the call can catch it.",
    .fix =
        "Use the name and the type that `animaudit inspect` shows, or give the file its old name back. Cover a "
        "computed name with `rive.contract`.",
    .details =
        "Layout XML, Kotlin and Java are read, in each module that has an audited file. String constants are followed "
        "and comments are ignored. When a call's file is not known, some file of the module must have the name. A name "
        "that is computed at run time is a note that says it was not checked.",
    .checks = {on_project<check_references>()}};

}  // namespace animaudit::checks
