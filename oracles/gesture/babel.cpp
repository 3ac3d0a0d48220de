#include "oracles/gesture/babel.hpp"

#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"

namespace animaudit::gesture {
namespace {

void add_labels(const io::Field& annotation, const std::string& clip, std::vector<Label>& labels) {
  for (const io::Field& entry : annotation["labels"].items()) {
    Label& label = labels.emplace_back(Label{clip});
    for (const char* key : {"raw_label", "proc_label"})
      if (entry.find(key) && entry[key].json().is_string())
        label.actions.push_back(text::to_lower(entry[key].json().get<std::string>()));
    if (const auto categories = entry.find("act_cat"))
      for (const io::Field& category : categories->items()) label.actions.push_back(text::to_lower(category.text()));
    if (entry.find("start_t"))
      std::tie(label.start, label.end) = std::pair(entry["start_t"].non_negative(), entry["end_t"].non_negative());
  }
}

}  // namespace

bool is_label_file(const io::Source& source, const std::string& path) {
  constexpr std::size_t head_size = 4096;
  return path.ends_with("babel.json") || io::peek_text(source, path, head_size).find("\"feat_p\"") != std::string::npos;
}

std::vector<Label> read_babel(const io::Field& root) {
  std::vector<Label> labels;
  for (const io::Field& sequence : root.members()) {
    const std::string clip = sequence["feat_p"].text();
    // The labels of the whole sequence count only where no frames are labelled.
    for (const char* key : {"frame_ann", "frame_anns", "seq_ann", "seq_anns"}) {
      const auto found = sequence.find(key);
      if (!found || found->json().empty()) continue;
      add_labels(found->json().is_array() ? found->item(0) : *found, clip, labels);
      break;
    }
  }
  return labels;
}

std::optional<std::string> clip_under(const io::Source& source, const std::string& folder, const std::string& clip) {
  std::vector<std::string> places{clip};
  const std::size_t first = clip.find('/');
  if (const std::size_t second = first == std::string::npos ? first : clip.find('/', first + 1);
      second != std::string::npos)
    places.insert(places.end(), {clip.substr(first + 1), clip.substr(0, first) + clip.substr(second)});
  for (const std::string& place : places)
    if (std::string path = path::join(folder, place);
        path::is_within(path, folder) && source.stat(path).type == io::EntryType::file)
      return path;
  return std::nullopt;
}

}  // namespace animaudit::gesture
