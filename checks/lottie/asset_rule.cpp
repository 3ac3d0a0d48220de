// The rule that a Lottie file has the images and fonts that it draws.

#include <fmt/core.h>

#include <algorithm>

#include "checks/app/bearings.hpp"
#include "checks/lottie/animation_name.hpp"
#include "checks/rules.hpp"
#include "oracles/io/path.hpp"
#include "oracles/packages.hpp"
#include "oracles/project/players/known.hpp"
#include "oracles/project/repository/build_systems.hpp"

namespace animaudit::checks {
namespace {

using project::Use;

using Images = project::Edition::Images;

/// The edition of the first call that is given the file. Where none tells, the platform's usual one.
const project::Edition& edition_of(const project::App& app, const std::vector<Bearing>& bearings) {
  const std::string_view platform = app.project->platform.id;
  for (const Bearing& each : bearings)
    if (const auto* called = each.target != nullptr ? app.player->edition_called(platform, each.use->through) : nullptr)
      return *called;
  return *app.player->edition_for(platform);
}

/// The member that a player would take for an image; empty if any of its name will do.
std::string member_for(const lottie::Image& image, const FileSummary& file, const project::Edition& edition) {
  switch (edition.packed_images) {
    case project::Edition::PackedImages::by_name: break;
    case project::Edition::PackedImages::by_path:
      return image.folder + (image.folder.empty() || image.folder.ends_with('/') ? "" : "/") + image.file;
    case project::Edition::PackedImages::in_own_folder:
      if (file.packing == lottie::Packing::dot_lottie)
        return (file.listed_member.starts_with("a/") ? "i/" : "images/") + image.file;
  }
  return {};
}

std::vector<const lottie::Image*> external_images(const lottie::Animation& animation) {
  std::vector<const lottie::Image*> images;
  for (const lottie::Image& image : animation.images)
    if (image.is_drawn && image.is_external()) images.push_back(&image);
  return images;
}

bool is_remote(const lottie::Image& image) { return (image.folder + image.file).find("://") != std::string::npos; }

std::string images_named(const std::vector<std::string>& files) {
  return fmt::format("the image{} {}", files.size() > 1 ? "s" : "", text::listing(files, 3));
}

/// In an app, it is the project that must supply what the file lacks.
void check_own_images(const lottie::Document& document, Context& context) {
  for (const lottie::Animation& animation : document.animations) {
    for (const lottie::Image& image : animation.images)
      if (image.is_drawn && image.is_damaged)
        context.report(about(
            animation,
            {.message = fmt::format("the image {} cannot be decoded", text::quoted(image.id)), .subject = image.id}));
    const std::string folder = path::parent(context.path());
    if (external_images(animation).empty() || split_packaged(context.path()) || project::placement_of(context.path()) ||
        !project::find_runtime(context.memo(), project::lottie_player(), folder).name.empty())
      continue;
    std::vector<std::string> absent;
    for (const lottie::Image* image : external_images(animation))
      if (!is_remote(*image) &&
          context.source().stat(path::join(folder, "./" + image->folder + image->file)).type != io::EntryType::file)
        absent.push_back(image->folder + image->file);
    if (!absent.empty())
      context.report(about(animation, {.message = fmt::format("it draws {}, and no such file is in it or beside it",
                                                              images_named(absent)),
                                       .subject = "images",
                                       .severity = Severity::warning,
                                       .parts = parts_named(absent)}));
  }
}

/// What the code and the files of a project do for one Lottie file.
class Supplies {
 public:
  Supplies(const Apps& apps, const project::App& app, const std::string& path, Context& context)
      : apps_(apps),
        app_(app),
        path_(path),
        context_(context),
        bearings_(bearings_on(apps, path)),
        edition_(edition_of(app, bearings_)),
        needs_folders_(edition_.images == Images::in_named_folder) {}

  void check(const lottie::Animation& animation) const {
    check_images(animation);
    if (needs_folders_) check_fonts(animation);
  }

 private:
  bool has_file_ending(const std::string& ending) const {
    for (const auto* group : {&apps_.apps, &apps_.others})
      for (const project::App* app : *group)
        for (const std::string& file : app->project->media)
          if (("/" + file).ends_with(ending)) return true;
    return false;
  }

  /// A call whose file is not known is taken to be for those that its own source file loads.
  bool is_for_this_file(const Bearing& bearing) const {
    return bearing.target != nullptr || std::any_of(bearings_.begin(), bearings_.end(), [&](const Bearing& other) {
             return other.use->action == project::Use::Action::loads && other.use->path == bearing.use->path;
           });
  }

  /// One that is for this file if there is any, or else one that may be.
  const Bearing* find(std::string_view kind) const {
    const Bearing* found = nullptr;
    for (const Bearing& bearing : bearings_)
      if (bearing.use->kind == kind && bearing.use->name.empty() && (found == nullptr || is_for_this_file(bearing)))
        found = &bearing;
    return found;
  }

  /// A view throws. Compose leaves a hole.
  const Use* load_by_view() const {
    for (const Bearing& bearing : bearings_)
      if (bearing.use->action == project::Use::Action::loads &&
          bearing.use->through.find("Spec") == std::string::npos && bearing.use->through != "RawRes")
        return bearing.use;
    return nullptr;
  }

  void report(const lottie::Animation& animation, Finding finding, bool view_throws,
              const Bearing* possible_supplier) const {
    const Use* load = view_throws ? load_by_view() : nullptr;
    const bool is_loaded = std::any_of(bearings_.begin(), bearings_.end(), [](const Bearing& each) {
      return each.use->action == project::Use::Action::loads;
    });
    if (load == nullptr || possible_supplier != nullptr)
      finding.severity = is_loaded ? Severity::warning : Severity::note;
    if (load != nullptr)
      finding.message += fmt::format(", so the view that loads it at {}:{} throws", load->path, load->line);
    if (!is_loaded) finding.message += "; no code was seen to load the file";
    if (possible_supplier != nullptr)
      finding.message += fmt::format(" (unless {} at {}:{} is for this file)", possible_supplier->use->through,
                                     possible_supplier->use->path, possible_supplier->use->line);
    finding.path = path_;
    context_.report(about(animation, std::move(finding)));
  }

  /// Whether a call that names its edition is given the file by its address, and not as an import.
  bool is_fetched() const {
    return std::ranges::any_of(bearings_, [&](const Bearing& each) {
      return each.target != nullptr && each.target->file.way == project::FileName::Way::path &&
             app_.player->edition_called(app_.project->platform.id, each.use->through) != nullptr;
    });
  }

  /// Android joins the app's folder and the image's name. Flutter and lottie-web follow the image's own path, and iOS
  /// goes by its name.
  bool is_supplied(const lottie::Image& image) const {
    const std::string beside = path::join(path::join(path::parent(path_), "./" + image.folder), image.file);
    const bool is_beside = std::ranges::count(app_.project->media, beside) > 0;
    if (edition_.images == Images::nowhere) return is_remote(image);
    if (edition_.images == Images::by_path && !is_remote(image)) return is_beside && app_.project->ships(beside);
    if (edition_.images == Images::by_address && !is_remote(image) && is_fetched()) return is_beside;
    if (!needs_folders_) return is_remote(image) || has_file_ending(fmt::format("/{}", path::file_name(image.file)));
    return std::any_of(bearings_.begin(), bearings_.end(), [&](const Bearing& each) {
      return each.use->kind == project::kinds::images && !each.use->name.empty() &&
             has_file_ending("/" + path::join("assets/" + each.use->name, image.file));
    });
  }

  void check_packed_images(const lottie::Animation& animation, const Bearing* delegate) const {
    const FileSummary& file = apps_.files.at(path_);
    std::vector<std::string> absent;
    for (const lottie::Image& image : animation.images) {
      const std::string member = image.is_drawn && image.is_packed() ? member_for(image, file, edition_) : "";
      const auto is_member = [&](const std::string& each) {
        return edition_.packed_images == project::Edition::PackedImages::by_path
                   ? text::equal_ignoring_case(each, member)
                   : each == member;
      };
      if (!member.empty() && std::ranges::none_of(file.media_paths, is_member)) absent.push_back(member);
    }
    if (!absent.empty())
      report(animation,
             {.message = fmt::format("{} looks in the archive for {}, which it has under another path", edition_.name,
                                     images_named(absent)),
              .subject = "packed images",
              .parts = parts_named(absent)},
             false, delegate);
  }

  void check_images(const lottie::Animation& animation) const {
    const Bearing* delegate = find(project::kinds::images);
    if (delegate != nullptr && is_for_this_file(*delegate)) return;
    check_packed_images(animation, delegate);
    std::vector<std::string> absent;
    for (const lottie::Image* image : external_images(animation))
      if (!is_supplied(*image)) absent.push_back(image->file);
    if (absent.empty()) return;
    const Bearing* folder = nullptr;
    for (const Bearing& each : bearings_)
      if (each.use->kind == project::kinds::images && !each.use->name.empty() &&
          (each.target != nullptr || folder == nullptr))
        folder = &each;
    const std::string lack =
        edition_.images == Images::nowhere ? fmt::format("{} loads no image from outside the file", edition_.name)
        : edition_.images == Images::by_path || (edition_.images == Images::by_address && is_fetched())
            ? "no such file ships at the path that it gives"
        : !needs_folders_   ? "the project has no such file"
        : folder != nullptr ? fmt::format("{}, which {}:{} names, has no such file",
                                          path::join("assets", folder->use->name), folder->use->path, folder->use->line)
                            : "no images folder or delegate is set for it";
    report(animation,
           {.message = fmt::format("it draws {}, and {}", images_named(absent), lack),
            .subject = "images",
            .parts = parts_named(absent)},
           needs_folders_ && folder == nullptr, delegate);
  }

  void check_fonts(const lottie::Animation& animation) const {
    const Bearing* supplier = find(project::kinds::fonts);
    const Bearing* live_text = find(project::kinds::live_text);
    if ((supplier != nullptr && is_for_this_file(*supplier)) ||
        (animation.has_glyphs && (live_text == nullptr || !is_for_this_file(*live_text))))
      return;
    std::set<std::string> families;
    for (const lottie::Font& font : animation.fonts)
      if (font.is_drawn && !font.is_packed && !has_file_ending(fmt::format("/assets/fonts/{}.ttf", font.family)))
        families.insert(font.family);
    for (const std::string& family : families)
      report(animation,
             {.message = fmt::format("{}, and there is no assets/fonts/{}.ttf, font map or font delegate",
                                     animation.has_glyphs ? "its glyphs are not used once it has a text delegate"
                                                          : "it draws text and has no glyphs",
                                     family),
              .subject = family},
             true, supplier);
  }

  const Apps& apps_;
  const project::App& app_;
  const std::string& path_;
  Context& context_;
  std::vector<Bearing> bearings_;
  const project::Edition& edition_;
  bool needs_folders_;
};

void check_supplies(const Apps& apps, Context& context) {
  std::set<std::string> seen;
  for (const project::App* app : apps.apps) {
    if (app->player != &project::lottie_player()) continue;
    for (const std::string& path : app->animations) {
      const FileSummary& file = apps.files.at(path);
      if (!seen.insert(path).second || !file.is_audited) continue;
      for (const lottie::Animation& animation : file.animations)
        if ((!animation.fonts.empty() || !animation.images.empty()) &&
            (app->project->platform.is_module || !app->uses.empty()))
          Supplies(apps, *app, path, context).check(animation);
    }
  }
  if (seen.empty()) context.skip("no app has a Lottie file");
}

}  // namespace

const Rule lottie_asset{
    .id = "lottie.asset",
    .summary = "A Lottie file draws an image or a font that neither it nor the app supplies.",
    .why = "An Android view throws when it first draws the layer. Other players leave a hole.",
    .fix =
        "Embed the images and export text as glyphs. Or put the images in `assets/` and set `imageAssetsFolder`, and "
        "put the font in `assets/fonts/FAMILY.ttf`.",
    .details =
        "On Android, React Native's included, the code that loads the file must set either an images folder that has "
        "every image, or an image "
        "delegate. Text needs its font if the file has no glyphs, or if the code gives it a text delegate. A fault "
        "that would throw is an error, and one that leaves a hole in the picture is a warning. Both are notes if no "
        "code was found that loads the file. In Flutter, and where lottie-web is given the file's address, each image "
        "must ship at the path that the file gives. The dotLottie player "
        "loads none from outside the file. An image in an archive must be the member that the player looks for. In "
        "other kinds of project, each image must be somewhere in the project. "
        "For a file outside any project, each image must be beside the file.",
    .checks = {on<check_own_images>(), on_project<check_supplies>()}};

}  // namespace animaudit::checks
