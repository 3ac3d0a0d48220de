// The rules on what an app's animation files cost a phone.

#include <fmt/core.h>

#include <algorithm>

#include "checks/app/summaries.hpp"
#include "checks/rules.hpp"
#include "oracles/io/limits.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

constexpr Option max_memory{
    .key = "max_memory", .unit = "MiB", .fallback = 32, .doc = "Most that one file's images may take once decoded."};
constexpr Option max_oversize{
    .key = "max_oversize",
    .fallback = 4,
    .min = 1,
    .doc = "Most pixels of an image along one unit of the animation, where it is drawn largest."};

std::string size_in_words(double bytes) {
  constexpr double kibibyte = 1024;
  return bytes < io::mebibyte ? text::figure(bytes / kibibyte) + " KiB" : text::figure(bytes / io::mebibyte) + " MiB";
}

void check_images_of(const FileSummary& file, Context& context) {
  constexpr double least_waste = 4 * io::mebibyte;
  double total = 0;
  double waste = 0;
  const ImageCost* worst = nullptr;
  for (const ImageCost& image : file.images) {
    total += image.decoded_bytes();
    const double needed = image.scale * context.number(max_oversize);
    if (image.scale == 0 || needed >= 1) continue;
    waste += image.decoded_bytes() * (1 - needed * needed);
    if (worst == nullptr || image.decoded_bytes() > worst->decoded_bytes()) worst = &image;
  }
  if (const double limit = context.number(max_memory); total / io::mebibyte > limit)
    context.report({.message = fmt::format("its {} take {} once decoded (limit {} MiB)",
                                           text::count_of(file.images.size(), "image"), size_in_words(total), limit),
                    .subject = "memory",
                    .measured = total / io::mebibyte,
                    .limit = limit,
                    .unit = "MiB",
                    .path = file.path});
  if (worst != nullptr && waste >= least_waste)
    context.report({.message = fmt::format("the image {} has {} by {} pixels and is never drawn wider than {}; smaller "
                                           "images would save {} of memory",
                                           text::quoted(worst->name), worst->width, worst->height,
                                           text::figure(worst->width * worst->scale), size_in_words(waste)),
                    .subject = "size",
                    .measured = 1 / worst->scale,
                    .limit = context.number(max_oversize),
                    .path = file.path});
}

/// Visits each audited file that ships, once, with its app.
template <class Visit>
void for_each_shipped(const Apps& apps, Context& context, Visit visit) {
  std::set<std::string_view> seen;
  for (const project::App* app : apps.apps)
    for (const std::string& path : app->animations)
      if (const auto file = apps.files.find(path);
          file != apps.files.end() && file->second.is_audited && file->second.loads() &&
          (app->loaded.contains(path) || app->project->ships(path)) && seen.insert(path).second)
        visit(*app, file->second);
  if (seen.empty()) context.skip("no app is known to ship a Rive or Lottie file");
}

void check_images(const Apps& apps, Context& context) {
  for_each_shipped(apps, context,
                   [&](const project::App&, const FileSummary& file) { check_images_of(file, context); });
}

void check_waste(const Apps& apps, Context& context) {
  std::map<std::pair<const project::Project*, std::string_view>, std::string_view> first_with_digest;
  for_each_shipped(apps, context, [&](const project::App& app, const FileSummary& file) {
    const auto report = [&](const std::string& fault, const char* subject) {
      context.report({.message = fmt::format("{}; removing it would save {}", fault,
                                             size_in_words(static_cast<double>(file.size))),
                      .subject = subject,
                      .path = file.path});
    };
    if (app.unnamed.contains(file.path)) return report("it ships, and nothing names it", "unused");
    const auto [first, is_new] = first_with_digest.try_emplace({app.project, file.sha256}, file.path);
    if (!is_new && app.project->ship_together(std::string(first->second), file.path)) {
      report(fmt::format("it ships beside {}, which has the same bytes", first->second), "copy");
    }
  });
}

}  // namespace

const Rule app_image_memory{
    .id = "app.image-memory",
    .severity = Severity::warning,
    .summary = "The images of a Rive or Lottie file take much memory, or are far larger than they are drawn.",
    .why = "Each is decoded whole, at 4 bytes a pixel, whatever the file's own size. A phone stutters or ends the app.",
    .fix = "Scale the images down to about three times the size at which they are drawn, or draw them as shapes.",
    .details =
        "An image's size is compared with the largest scale that it and its parents ever have. Images that are too "
        "large are reported once they waste 4 MiB together.",
    .options = {&max_memory, &max_oversize},
    .checks = {on_project<check_images>()}};

const Rule app_waste{.id = "app.waste",
                     .severity = Severity::note,
                     .summary = "A Rive or Lottie file ships although nothing names it, or ships twice.",
                     .why = "Every user downloads it.",
                     .fix = "Delete the file, or point the code at the other copy.",
                     .details =
                         "A file is called unused only if no string in the code has its name, and the code computes "
                         "the name of no file.",
                     .checks = {on_project<check_waste>()}};

}  // namespace animaudit::checks
