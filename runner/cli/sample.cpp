#include "runner/cli/sample.hpp"

#include "oracles/io/json.hpp"
#include "runner/cli/subject.hpp"
#include "runner/cli/terminal.hpp"

namespace animaudit::runner {

int sample(const SampleOptions& options) {
  const Subject subject(options.request, options.character, false);
  subject.warn();
  Json json = subject.head();
  json["nodes"] = Json::array();
  if (const Asset* asset = subject.file->asset()) asset->sample(options.sample, json);
  print(io::to_text(json));
  return is_damaged(subject.file->views()) ? 1 : 0;
}

}  // namespace animaudit::runner
