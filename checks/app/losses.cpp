#include "checks/app/losses.hpp"

#include <algorithm>

#include "oracles/formats/lottie/names.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using rive::Name;

bool is_addressed(const Name& name) {
  return !name.is_hidden && !name.name.empty() && name.kind != Name::Kind::layer &&
         name.kind != Name::Kind::enumeration && (name.kind != Name::Kind::asset || name.detail != "embedded");
}

void add_rive_losses(const rive::Names& then, const rive::Names& now, Losses& losses) {
  using Kind = Name::Kind;
  std::set<std::tuple<Kind, std::string_view, std::string_view, std::string_view>> in_place;
  std::set<std::pair<Kind, std::string_view>> anywhere;
  std::set<std::string_view> holders{""};
  for (const Name& name : now.all) {
    if (name.is_hidden) continue;
    in_place.emplace(name.kind, name.owner, name.within, name.name);
    anywhere.emplace(name.kind, name.name);
    holders.insert(name.name);
  }
  for (const Name& name : then.all) {
    if (!is_addressed(name)) continue;
    losses.all_names.insert(name.name);
    // What lay in a machine or an artboard that was only renamed has moved with it.
    const bool has_its_place = holders.contains(name.owner) && holders.contains(name.within);
    if (has_its_place ? !in_place.contains({name.kind, name.owner, name.within, name.name})
                      : !anywhere.contains({name.kind, name.name}))
      losses.names.emplace(name.name, name.description());
  }
}

std::map<std::string, std::string> lottie_names(const FileSummary& file) {
  std::map<std::string, std::string> names;
  for (const lottie::Animation& animation : file.animations) {
    for (const lottie::Marker& marker : animation.markers) names.emplace(marker.name, "marker");
    for (const std::string& name : element_names(animation)) names.emplace(name, "layer or shape");
  }
  names.erase("");
  return names;
}

void add_lottie_losses(const FileSummary& then, const FileSummary& now, Losses& losses) {
  const auto kept = lottie_names(now);
  for (const auto& [name, kind] : lottie_names(then)) {
    losses.all_names.insert(name);
    const auto found = kept.find(name);
    if (found == kept.end() || (kind == "marker" && found->second != kind))
      losses.names.emplace(name, "the " + kind + " " + text::quoted(name));
  }
}

}  // namespace

std::string_view Losses::held_by(std::string_view string) const {
  if (is_removed) {
    const std::string_view name = path::file_name(string.substr(0, string.find('?')));
    if (name == path::file_name(asset) && string.find("://") == std::string_view::npos) return path::file_name(asset);
    return string == path::stem(asset) ? path::stem(asset) : "";
  }
  if (const auto found = names.find(string); found != names.end()) return found->first;
  for (const char separator : {'/', '.'}) {
    if (string.find(separator) == std::string_view::npos) continue;
    const std::vector<std::string_view> steps = text::split(string, separator);
    // A dotted key path ends in a property, which is no name in the file.
    const auto last = steps.end() - (separator == '.' && steps.size() > 2 ? 1 : 0);
    const auto is_step = [&](std::string_view step) { return all_names.contains(step) || step == "*" || step == "**"; };
    const auto lost =
        std::find_if(steps.begin(), steps.end(), [&](std::string_view step) { return names.contains(step); });
    if (lost != steps.end() && std::all_of(steps.begin(), last, is_step)) return names.find(*lost)->first;
  }
  return {};
}

std::optional<Losses> losses_between(const FileSummary& then, const FileSummary* now, std::string since) {
  if (!then.loads() || (now != nullptr && !now->loads())) return std::nullopt;
  Losses losses{.asset = then.path, .since = std::move(since), .is_removed = now == nullptr};
  if (now == nullptr) return losses;
  if (then.names) {
    add_rive_losses(*then.names, now->names ? *now->names : rive::Names{}, losses);
  } else {
    add_lottie_losses(then, *now, losses);
  }
  return losses.names.empty() ? std::nullopt : std::optional(std::move(losses));
}

std::optional<Losses> losses_to_successor(const FileSummary& then, const std::vector<FileSummary>& added,
                                          const std::string& since) {
  std::optional<Losses> least;
  for (const FileSummary& each : added) {
    if (!each.loads() || (each.names == nullptr) != (then.names == nullptr)) continue;
    std::optional<Losses> lost = losses_between(then, &each, since);
    if (!lost) return std::nullopt;
    lost->successor = each.path;
    if (2 * lost->names.size() < lost->all_names.size() && (!least || lost->names.size() < least->names.size()))
      least = std::move(lost);
  }
  return least;
}

}  // namespace animaudit::checks
