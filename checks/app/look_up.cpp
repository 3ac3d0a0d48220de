#include "checks/app/look_up.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/formats/lottie/names.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using project::Use;
using rive::Name;

/// A file has no name of a kind that its format lacks, as when code gives a Rive file to Lottie.
Miss lacks_kind(const Use& use) {
  return {use.name.empty() ? "is another player's file"
                           : fmt::format("has no {} {}", noun_for(use.kind), text::quoted(use.name))};
}

class LookUp {
 public:
  LookUp(const rive::Names& names, const project::Target& target)
      : names_(names), artboard_(target.scene), machine_(target.machine) {
    if (artboard_ && artboard_->empty() && names.default_artboard() != nullptr)
      artboard_ = names.default_artboard()->name;
    // An artboard with no view model of its own may be given any.
    const Name* shown = artboard_ ? names.find({.name = *artboard_}) : nullptr;
    if (!target.model.value_or("").empty()) model_ = target.model;
    if (target.model == "" && shown != nullptr && !shown->detail.empty()) model_ = shown->detail;
    if (model_) holder_ = target.holder;
  }

  std::optional<Miss> run(const Use& use) const {
    using namespace project::kinds;
    if (use.kind != artboard && artboard_ && !artboard_->empty() && names_.find({.name = *artboard_}) == nullptr)
      return Miss{.is_moot = true};
    if (use.kind == artboard) return find({Name::Kind::artboard}, std::nullopt, std::nullopt, use.name);
    if (use.kind == animation) return find_animation(use.name);
    if (use.kind == machine) return find({Name::Kind::machine}, artboard_, std::nullopt, use.name);
    if (use.kind == animation_or_machine)
      return find({Name::Kind::animation, Name::Kind::machine}, artboard_, std::nullopt, use.name);
    if (use.kind == machine_or_animation)
      return find({Name::Kind::machine, Name::Kind::animation}, artboard_, std::nullopt, use.name);
    if (use.kind == first_timeline) return find_unplayed_machine();
    if (use.kind == any_machine) return find_something_to_play(use.type == "or-animation");
    if (use.kind == event) return find({Name::Kind::event}, std::nullopt, std::nullopt, use.name);
    if (use.kind == input) return find_input(use);
    if (use.kind == input_or_property)
      return find_property(std::nullopt, use.name, use.type) ? find_input(use) : std::nullopt;
    if (use.kind == nested_input) return find_within(Name::Kind::nested, Name::Kind::nested_input, use);
    if (use.kind == text_run) return find_within(Name::Kind::nested, Name::Kind::text_run, use);
    if (use.kind == view_model) return find({Name::Kind::view_model}, std::nullopt, std::nullopt, use.name);
    if ((use.kind == instance || use.kind == property) && model_ &&
        names_.find({.kind = Name::Kind::view_model, .name = *model_}) == nullptr)
      return Miss{.is_moot = true};
    if (use.kind == instance)
      return find({Name::Kind::instance}, holder_.empty() ? model_ : std::nullopt, std::nullopt, use.name);
    if (use.kind == asset) return find({Name::Kind::asset}, std::nullopt, std::nullopt, use.name, use.type);
    if (use.kind == property) return find_property(model_, holder_ + use.name, use.type);
    if (use.kind == bound_model) return find_bound_model();
    return lacks_kind(use);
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
      } else if (type.empty() || type == each.type || type.starts_with(each.type + " or ") ||
                 type.ends_with(" or " + each.type)) {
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
    if (auto miss = has_outer ? find({outer}, artboard_, std::nullopt, *use.within) : std::nullopt) {
      miss->is_moot = !use.checks_within;
      return outer == Name::Kind::nested && !names_.has_every_path ? std::nullopt : miss;
    }
    auto miss = find({inner}, artboard_, use.within, use.name, use.type);
    if (miss) miss->nearness += 4;
    return miss;
  }

  std::optional<Miss> find_input(Use use) const {
    if (!use.within && machine_) {
      use.within = machine_;
      use.checks_within = false;
    }
    return find_within(Name::Kind::machine, Name::Kind::input, use);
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

  std::optional<Miss> find_something_to_play(bool takes_an_animation) const {
    const auto has = [&](Name::Kind kind) { return !names_.siblings({.kind = kind, .owner = *artboard_}).empty(); };
    if (!artboard_ || has(Name::Kind::machine) || (takes_an_animation && has(Name::Kind::animation)))
      return std::nullopt;
    return Miss{fmt::format("has no state machine{} in {}, and the controller throws without one",
                            takes_an_animation ? " or animation" : "", text::quoted(*artboard_))};
  }

  /// With one timeline, a machine has nothing else to play.
  std::optional<Miss> find_unplayed_machine() const {
    if (!artboard_) return std::nullopt;
    const std::vector<std::string> machines = names_.siblings({.kind = Name::Kind::machine, .owner = *artboard_});
    const std::vector<std::string> timelines = names_.siblings({.kind = Name::Kind::animation, .owner = *artboard_});
    if (machines.empty() || timelines.size() < 2) return std::nullopt;
    return Miss{
        fmt::format("will play only its first timeline, {}, and not the state machine {}, since the code names neither",
                    text::quoted(timelines.front()), text::quoted(machines.front()))};
  }

  const rive::Names& names_;
  Scope model_;
  std::string holder_;
  Scope artboard_;
  Scope machine_;
};

std::optional<Miss> look_up_frame(const lottie::Animation& animation, const Use& use) {
  const double frame = std::strtod(use.name.c_str(), nullptr);
  if (frame < animation.end_frame || (frame == animation.end_frame && use.fails_silently)) return std::nullopt;
  return Miss{fmt::format("ends at frame {}, before frame {}", animation.end_frame, frame)};
}

/// An animation, a theme or a state machine of a dotLottie goes by its file's name.
std::optional<Miss> look_up_member(const FileSummary& file, const Use& use) {
  const bool is_animation = use.kind == project::kinds::artboard;
  const bool is_theme = use.kind == project::kinds::theme;
  std::vector<std::string> offered;
  for (const lottie::Animation& animation : file.animations)
    if (is_animation && !animation.member.empty()) offered.emplace_back(path::stem(animation.member));
  for (const std::string& member : file.other_json)
    if (!is_animation && member.starts_with(is_theme ? 't' : 's')) offered.emplace_back(path::stem(member));
  if (std::ranges::count(offered, use.name) > 0) return std::nullopt;
  return Miss{fmt::format("has no {} {}{}", is_animation ? "animation" : noun_for(use.kind), text::quoted(use.name),
                          text::suggestion(use.name, offered))};
}

bool may_play(const FileSummary& file, const lottie::Animation& animation, const project::Target& target,
              const project::Edition& edition) {
  if (edition.plays == project::Edition::Member::last) return animation.member == file.last_json;
  if (edition.plays != project::Edition::Member::only_listed || !target.scene || file.animations.size() == 1)
    return true;
  return target.scene->empty() ? &animation == file.listed_animation() : animation.name == *target.scene;
}

std::optional<Miss> look_up_in_lottie(const FileSummary& file, const project::Target& target, const Use& use,
                                      const project::Edition& edition) {
  const bool is_marker = use.kind == project::kinds::marker;
  std::vector<std::string> offered;
  for (const lottie::Animation& animation : file.animations) {
    if (!may_play(file, animation, target, edition)) continue;
    if (use.kind == project::kinds::frame) return look_up_frame(animation, use);
    if (is_marker ? has_marker(animation, use.name, edition.markers) : resolves(animation, use.steps))
      return std::nullopt;
    if (!is_marker) offered = element_names(animation);
    for (std::size_t at = 0; is_marker && at < animation.markers.size(); ++at)
      offered.push_back(animation.markers[at].name);
  }
  if (is_marker) {
    const std::string help = text::suggestion(use.name, offered);
    const std::string all = offered.empty() ? "" : "; it has " + text::listing(offered);
    return Miss{fmt::format("has no marker {}{}", text::quoted(use.name), help.empty() ? all : help),
                help.empty() ? 0 : 2};
  }
  const auto absent = std::find_if(use.steps.begin(), use.steps.end(), [&](const std::string& key) {
    return key != "*" && key != "**" && std::find(offered.begin(), offered.end(), key) == offered.end();
  });
  const std::string help =
      absent != use.steps.end() ? text::suggestion(*absent, offered) : "; it has those names, in other places";
  return Miss{fmt::format("has nothing at the key path {}{}", text::quoted(use.name), help), help.empty() ? 0 : 2};
}

}  // namespace

std::string_view noun_for(std::string_view kind) {
  using namespace project::kinds;
  static const std::map<std::string_view, std::string_view> nouns{{machine, "state machine"},
                                                                  {machine_or_animation, "state machine"},
                                                                  {animation_or_machine, "animation or state machine"},
                                                                  {text_run, "text run"},
                                                                  {view_model, "view model"},
                                                                  {input_or_property, "input or property"},
                                                                  {key_path, "key path"}};
  const auto found = nouns.find(kind);
  return found != nouns.end() ? found->second : kind;
}

std::optional<Miss> look_up(const FileSummary& file, const project::Target& target, const Use& use,
                            const project::Edition* edition) {
  static const project::Edition lenient;
  if (use.action != Use::Action::names) return std::nullopt;
  if (file.names) return LookUp(*file.names, target).run(use);
  if (use.kind == project::kinds::artboard || use.kind == project::kinds::theme || use.kind == project::kinds::machine)
    return look_up_member(file, use);
  if (use.kind != project::kinds::marker && use.kind != project::kinds::key_path && use.kind != project::kinds::frame)
    return lacks_kind(use);
  return look_up_in_lottie(file, target, use, edition != nullptr ? *edition : lenient);
}

}  // namespace animaudit::checks
