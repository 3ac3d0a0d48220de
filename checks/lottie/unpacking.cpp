#include "checks/lottie/unpacking.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/app/bearings.hpp"
#include "checks/app/verdict.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using lottie::Packing;
using project::Use;
namespace decoders = project::decoders;

/// `decoder` is null for Flutter's default one, which plays an archive's first JSON file.
std::string why_not_decoded(const FileSummary& file, const Use* decoder) {
  const std::string_view type = decoder != nullptr ? decoder->type : decoders::first_member;
  const std::string_view subject =
      decoder != nullptr ? "its `decoder`" : "it is given no `decoder`, and the default one";
  if (type.empty() || type == decoders::any) return {};
  if ((file.packing == Packing::gzip) != (type == decoders::gzip))
    return fmt::format("{} {} gzip", subject, type == decoders::gzip ? "knows only" : "does not know");
  if (type == decoders::gzip || std::ranges::count(file.animations, file.first_json, &lottie::Animation::member) > 0)
    return {};
  if (decoder == nullptr || type == decoders::first_member) return fmt::format("{} plays {}", subject, file.first_json);
  for (const lottie::Animation& animation : file.animations)
    if (std::ranges::any_of(decoder->steps,
                            [&](const std::string& start) { return animation.member.starts_with(start); }))
      return {};
  return fmt::format("{} picks a file that begins with {}, and the animation is {}", subject,
                     text::quoted(decoder->steps.front()), file.animations.front().member);
}

/// Empty if the player can unpack the file.
std::string why_not_unpacked(const FileSummary& file, const project::Edition& edition, const Use* decoder) {
  using Member = project::Edition::Member;
  if (edition.plays == Member::none) return fmt::format("{} reads only plain JSON", edition.name);
  if (edition.plays == Member::only_listed && file.packing != Packing::dot_lottie)
    return fmt::format("{} reads only plain JSON, and archives with a manifest", edition.name);
  if (edition.plays == Member::only_listed && file.listed_animation() == nullptr)
    return fmt::format("its manifest leads to {}.json, which it lacks", file.listed_member);
  return edition.plays == Member::first ? why_not_decoded(file, decoder) : "";
}

/// Empty unless the app's version of the player is known, and is too old for the way in which the code names the file.
std::string why_too_old(const project::Project& project, const project::Edition& edition, const Use& use,
                        const FileSummary& file) {
  using Way = project::FileName::Way;
  const Way way = use.targets.front().file.way;
  const bool imports_archive = way == Way::module && file.packing != Packing::none;
  const bool has_ending = way == Way::bundle && use.name.ends_with(".json");
  const std::string_view since = imports_archive ? edition.takes_archives_since
                                 : has_ending    ? edition.takes_endings_since
                                                 : "";
  const std::optional<Version> own = since.empty() ? std::nullopt : project.version_of(edition.packages.front());
  if (!own || own >= Version::parse(since)) return {};
  return fmt::format("{} takes {} only since {}", edition.name.empty() ? edition.packages.front() : edition.name,
                     imports_archive ? "an archive" : "a name with its ending", since);
}

/// Of the decoders that the code gives for a file, one that can unpack it if there is any. Null if it gives none.
const Use* best_decoder(const Apps& apps, const FileSummary& file) {
  const Use* best = nullptr;
  for (const Bearing& each : bearings_on(apps, file.path))
    if (each.use->kind == project::kinds::decoder && (best == nullptr || !why_not_decoded(file, best).empty()))
      best = each.use;
  return best;
}

}  // namespace

void check_unpacking(const Apps& apps, Context& context) {
  std::set<std::tuple<std::string, std::string, std::string>> said;
  for_each_use(apps, [&](const project::App& app, const Use& use, const Verdict& verdict) {
    const project::Edition* edition = app.player->edition_called(app.project->platform.id, use.through);
    const bool is_given = use.action == Use::Action::loads ? verdict.state == Verdict::State::holds
                                                           : use.action == Use::Action::shows && use.doubt.empty();
    if (!is_given || edition == nullptr || use.targets.empty()) return;
    const auto location = app.locations.find(use.targets.front().file);
    if (location == app.locations.end()) return;
    for (const std::string& path : location->second.copies) {
      const FileSummary& file = apps.files.at(path);
      const std::string too_old = why_too_old(*app.project, *edition, use, file);
      if ((file.packing == Packing::none && too_old.empty()) || !file.loads()) continue;
      const Use* decoder = best_decoder(apps, file);
      Finding finding{.subject = use.targets.front().file.name, .line = use.line, .path = use.path};
      const project::FileName& name = use.targets.front().file;
      if (!too_old.empty()) {
        finding.message = fmt::format("{} cannot play {}: {}", use.through, path, too_old);
      } else if (name.way == project::FileName::Way::bundle && name.name.ends_with(".json")) {
        finding.message = fmt::format("{} cannot play {}: this call reads only plain JSON", use.through, path);
      } else if (const std::string why = why_not_unpacked(file, *edition, decoder); !why.empty()) {
        finding.message = fmt::format("{} cannot play {}: {}", use.through, path, why);
      } else if (decoder != nullptr && decoder->type.empty()) {
        finding.message =
            fmt::format("{} is not checked: it is not known what its `decoder` takes from {}", use.through, path);
        finding.severity = Severity::note;
      }
      if (!finding.message.empty() && said.emplace(use.path, use.through, path).second)
        context.report(std::move(finding));
    }
  });
}

}  // namespace animaudit::checks
