#include "oracles/io/spelling.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <system_error>

#include "oracles/io/errors.hpp"
#include "oracles/io/path.hpp"

namespace animaudit::io {
namespace {

std::string normalised(std::string_view name, bool folds_case) {
  const auto options =
      static_cast<utf8proc_option_t>(folds_case ? UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD : UTF8PROC_COMPOSE);
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &bytes, options);
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  return size < 0 ? std::string(name) : std::string(bytes, bytes + size);
}

[[noreturn]] void fail_as_missing(const std::string& action) {
  throw ReadError(Fault::unreadable,
                  "cannot be " + action + ": " + std::make_error_code(std::errc::no_such_file_or_directory).message());
}

}  // namespace

std::string composed(std::string_view name) { return normalised(name, false); }
std::string folded(std::string_view name) { return normalised(name, true); }

const Spellings::Listing& Spellings::listing_of(const std::string& folder) const {
  const std::scoped_lock lock(mutex_);
  const auto [listing, is_new] = listings_.try_emplace(folder);
  try {
    if (is_new)
      for (Entry& entry : source_.list(folder)) listing->second.emplace(folded(entry.name), std::move(entry.name));
  } catch (const ReadError&) {
    listing->second.clear();  // whoever needs the folder itself reports it
  }
  return listing->second;
}

std::string Spellings::of(const std::string& path) const {
  std::string spelt;
  for (std::size_t start = 0; start <= path.size();) {
    const std::size_t end = std::min(path.find('/', start), path.size());
    std::string name = path.substr(start, end - start);
    if (!name.empty() && name != "." && name != "..") {
      const auto [first, last] = listing_of(path::join(spelt, ".")).equal_range(folded(name));
      if (first != last && std::none_of(first, last, [&](const auto& entry) { return entry.second == name; }))
        name = first->second;
    }
    spelt += name + path.substr(end, 1);
    start = end + 1;
  }
  return spelt;
}

// Only Windows takes a backslash for a slash.
bool ExactSource::is_exact(const std::string& path) const {
  return path.find('\\') == std::string::npos && spellings_.of(path) == path;
}

Entry ExactSource::stat(const std::string& path) const {
  Entry entry = inner_.stat(path);
  return entry.type == EntryType::missing || is_exact(path) ? entry : Entry{.name = entry.name};
}

std::vector<Entry> ExactSource::list(const std::string& folder) const {
  if (!is_exact(folder)) fail_as_missing("listed");
  return inner_.list(folder);
}

std::unique_ptr<Stream> ExactSource::open(const std::string& path) const {
  if (!is_exact(path)) fail_as_missing("opened");
  return inner_.open(path);
}

std::string ExactSource::identity(const std::string& path) const { return inner_.identity(path); }

}  // namespace animaudit::io
