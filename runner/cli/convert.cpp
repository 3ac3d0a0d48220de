#include "runner/cli/convert.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/fields.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "reports/console.hpp"
#include "runner/cli/subject.hpp"
#include "runner/cli/terminal.hpp"

namespace animaudit::runner {
namespace {

const Form& form_named(std::string_view name) {
  for (const Form* form : known_forms())
    if (form->name == name) return *form;
  throw UserError(fmt::format("there is no form {}", text::quoted(name)));
}

}  // namespace

std::vector<std::string> form_names() {
  std::vector<std::string> names;
  for (const Form* form : known_forms()) names.emplace_back(form->name);
  return names;
}

int convert(const ConvertOptions& options) {
  const Subject input(options.request, {}, true);
  const std::string out = input.workspace.normalise(options.request.paths.at(1));
  if (io::is_same_file(options.request.paths.at(0), out) || io::is_same_file(input.path, path::parent(out)))
    throw UserError(fmt::format("{} is the input or lies in it, and is never written", out));
  const Form& form = form_named(options.to);
  const std::string extension = path::extension(out);
  if (std::find(form.extensions.begin(), form.extensions.end(), extension) == form.extensions.end())
    throw UserError(fmt::format("the form {} is written as {}", form.name, text::join(form.extensions, " or ")));

  const Views views = input.file->views();
  if (is_damaged(views)) {
    input.warn();
    print_diagnostic(fmt::format("nothing was written, since {} is damaged", input.path));
    return 1;
  }
  try {
    const Converted converted = form.write(
        {.views = views,
         .clip = options.animation,
         .extension = extension,
         .every = options.every,
         .multiple_of = options.multiple_of,
         .carries_points = options.repair == "carry",
         .tell = print_diagnostic,
         .skeleton =
             options.skeleton.empty() ? "" : io::read_named_file(input.workspace.source(), options.skeleton, {})});
    const io::Source& source = input.workspace.source();
    if (!options.force && source.stat(out).type == io::EntryType::file && source.stat(out).size > 0 &&
        io::peek(source, out, converted.bytes.size() + 1) != converted.bytes)
      throw UserError(fmt::format("{} exists; --force replaces it", out));
    io::write_atomically(out, converted.bytes);
    print(reports::console_line(fmt::format("Wrote {} to {}.", text::count_of(converted.frames, "frame"), out)) + '\n');
  } catch (const std::invalid_argument& error) {
    throw UserError(fmt::format("{} cannot be converted: {}", input.path, error.what()));
  }
  return 0;
}

}  // namespace animaudit::runner
