// The rules on a Lottie file by itself.

#include <map>

#include "checks/budget.hpp"
#include "checks/diagnostics.hpp"
#include "checks/lottie/animation_name.hpp"
#include "checks/rules.hpp"

namespace animaudit::checks {
namespace {

void check_references(const lottie::Document& document, Context& context) {
  for (const lottie::Animation& animation : document.animations) {
    std::map<std::string, const Diagnostic*> distinct;
    for (const Diagnostic& problem : animation.broken_references) distinct.emplace(problem.message, &problem);
    for (const auto& [message, problem] : distinct)
      context.report(about(
          animation,
          {.message = message,
           .subject = problem->subject,
           .severity = problem->kind == lottie::faults::fatal ? std::nullopt : std::optional(Severity::warning)}));
  }
}

void check_budget(const lottie::Document& document, Context& context) {
  hold_to_budget(document.size, document.image_bytes(), document.keyframes(), context);
}

}  // namespace

const Rule lottie_syntax{.id = "lottie.syntax",
                         .explains_damage = true,
                         .summary = "A Lottie file is damaged, or lacks its size, rate, length or layers.",
                         .why = "The load fails, and an Android view with no failure listener then crashes the app.",
                         .fix = "Export it again, or look for a merge or a download that cut it short.",
                         .details = "It covers JSON, gzip, zip and dotLottie, and an archive that lacks its animation.",
                         .checks = {on<report_diagnostics<lottie::Syntax>>()}};

const Rule lottie_reference{
    .id = "lottie.reference",
    .summary = "A Lottie layer's parent, matte, image or precomposition is missing, or leads back to the layer.",
    .why =
        "A missing precomposition, or references that form a cycle, crash or hang the player. The other faults put a "
        "layer in the wrong place or leave it out, and are warnings.",
    .fix =
        "Export it again with the layer that it refers to. Guide layers and hidden layers are left out unless the "
        "exporter is told to keep them.",
    .checks = {on<check_references>()}};

const Rule lottie_budget{
    .id = "lottie.budget",
    .summary = "A Lottie file is over its declared budget.",
    .why = "The whole file is parsed and its images are decoded before the first frame shows.",
    .fix = "Shrink the images or draw them as shapes, thin the keyframes, pack it as dotLottie, or raise the budget.",
    .example = "[rules]\n\"lottie.budget\" = { max_file_size = 200, max_image_memory = 8, max_keyframes = 5000 }\n",
    .options = {&max_file_size, &max_image_memory, &max_keyframes},
    .checks = {on<check_budget>()}};

}  // namespace animaudit::checks
