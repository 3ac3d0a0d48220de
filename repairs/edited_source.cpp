#include "repairs/edited_source.hpp"

#include "oracles/io/errors.hpp"
#include "oracles/io/path.hpp"

namespace animaudit::repairs {

EditedSource::EditedSource(const io::Source& inner, const Files& files) : inner_(inner) {
  for (const auto& [path, bytes] : files) {
    remove(path);
    if (bytes)
      put(path, bytes->size(), [all = std::string_view(*bytes)] { return std::make_unique<io::MemoryStream>(all); });
  }
}

io::Entry EditedSource::stat(const std::string& path) const {
  const auto file = files_.find(path);
  if (file == files_.end()) return inner_.stat(path);
  return {std::string(path::file_name(path)), file->second.open ? io::EntryType::file : io::EntryType::missing,
          file->second.size};
}

std::vector<io::Entry> EditedSource::list(const std::string& folder) const {
  std::map<std::string, io::Entry> by_name;
  for (const io::Entry& entry : inner_.list(folder)) by_name[entry.name] = entry;
  const std::string prefix = folder == "." ? "" : folder + '/';
  for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix); ++file)
    if (const std::string name = file->first.substr(prefix.size()); name.find('/') == std::string::npos)
      by_name[name] = stat(file->first);
  std::vector<io::Entry> entries;
  for (const auto& [name, entry] : by_name)
    if (entry.type != io::EntryType::missing) entries.push_back(entry);
  return entries;
}

std::unique_ptr<io::Stream> EditedSource::open(const std::string& path) const {
  const auto file = files_.find(path);
  if (file == files_.end()) return inner_.open(path);
  if (!file->second.open) throw io::ReadError(io::Fault::unreadable, "does not exist");
  return file->second.open();
}

}  // namespace animaudit::repairs
