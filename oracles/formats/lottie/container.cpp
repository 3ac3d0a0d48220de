#include "oracles/formats/lottie/container.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "oracles/io/archive.hpp"
#include "oracles/io/compression.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::lottie {
namespace {

constexpr std::string_view zip_magic = "PK\3\4";

/// Parsed JSON takes many times its size, and the largest real files have a few tens of megabytes.
constexpr std::uint64_t largest_animation = 128 * io::mebibyte;

/// An archive has to be read out of order, which a member of a package cannot be.
class BytesSource final : public io::Source {
 public:
  explicit BytesSource(std::string_view bytes) : bytes_(bytes) {}
  io::Entry stat(const std::string& /*path*/) const override {
    return {.type = io::EntryType::file, .size = bytes_.size()};
  }
  std::vector<io::Entry> list(const std::string& /*folder*/) const override { return {}; }
  std::unique_ptr<io::Stream> open(const std::string& /*path*/) const override {
    return std::make_unique<io::MemoryStream>(bytes_);
  }

 private:
  std::string_view bytes_;
};

bool is_clutter(const std::string& member) {
  return member.find("__MACOSX") != std::string::npos || path::file_name(member).starts_with('.');
}

/// A zip of a project or a web page may have an animation in it too.
bool has_only_lottie_parts(const io::Archive& archive) {
  static const std::set<std::string> endings{".json", ".lot", ".png", ".jpg", ".jpeg",
                                             ".webp", ".svg", ".ttf", ".otf", ".mp3"};
  return std::all_of(archive.members().begin(), archive.members().end(), [](const auto& member) {
    return is_clutter(member.first) || endings.contains(path::extension(member.first));
  });
}

Contents unzip(std::string_view bytes, std::uint64_t limit) {
  const BytesSource source(bytes);
  const auto archive = std::make_shared<io::Archive>(source, "");
  Contents contents{.packing = archive->members().contains(manifest_name) ? Packing::dot_lottie : Packing::zip};
  std::uint64_t total = 0;
  for (const auto& [name, member] : archive->members()) {
    if (is_clutter(name)) continue;
    if (member.size > limit - total)
      throw io::ReadError(io::Fault::limit, fmt::format("inflates past {} bytes", limit));
    total += member.size;
    std::string content = io::read_all(*archive->open(name));
    if (path::extension(name) != ".json" && path::extension(name) != ".lot") {
      contents.media_paths.push_back(name);
      // Of two with one name, the second goes by its whole path, so that it is still compared.
      const std::string file(path::file_name(name));
      contents.media[contents.media.contains(file) ? name : file] = std::move(content);
    } else if (name.starts_with("animations/") || name.starts_with("a/") ||
               is_lottie_json(unicode::to_plain_utf8(content))) {
      contents.animations[name] = std::move(content);
    } else {
      contents.other_json[name] = std::move(content);
    }
    if (path::extension(name) == ".json") contents.json_order.push_back(name);
  }
  std::sort(contents.json_order.begin(), contents.json_order.end(), [&](const std::string& a, const std::string& b) {
    return archive->members().at(a).index < archive->members().at(b).index;
  });
  return contents;
}

bool has_key(std::string_view text, std::initializer_list<std::string_view> keys) {
  return std::any_of(keys.begin(), keys.end(), [&](std::string_view key) {
    return text.find(fmt::format("\"{}\"", key)) != std::string_view::npos;
  });
}

}  // namespace

bool is_lottie_json(std::string_view text) {
  if (!text::trim(text).starts_with('{') || !has_key(text, {"fr", "layers"})) return false;
  std::set<std::string> keys;
  const auto note_key = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth == 1 && event == Json::parse_event_t::key) keys.insert(parsed.get<std::string>());
    return depth == 0;
  };
  const bool is_damaged = Json::parse(text, note_key, false).is_discarded();
  const std::size_t of_time = keys.count("fr") + keys.count("ip") + keys.count("op");
  const std::size_t of_header = of_time + keys.count("v") + keys.count("w") + keys.count("h");
  if (keys.contains("layers") ? of_header >= 3 : of_time == 3 && of_header > 3) return true;
  return is_damaged && (keys.contains("layers") || keys.contains("assets")) && has_key(text, {"ks"}) &&
         has_key(text, {"ty"});
}

bool is_lottie_file(const io::Source& source, const std::string& path, const io::Limits& limits) {
  // For one that cannot be read to its end. It must stay in the audit, and get a finding.
  bool seems_lottie = false;
  try {
    constexpr std::size_t head_size = 4096;
    const std::string head = io::peek(source, path, head_size);
    const io::Entry entry = source.stat(path);
    if (head.starts_with(zip_magic)) {
      if (!entry.packed_size && !has_only_lottie_parts(io::Archive(source, path))) return false;
    } else {
      const std::string start =
          unicode::to_plain_utf8(head.starts_with(io::gzip_magic) ? io::gunzip_start(head, head_size) : head);
      if (is_lottie_json(start)) return true;
      // Any of these can be long enough to push the others past the start.
      if (!text::trim(start).starts_with('{') ||
          !has_key(start, {"layers", "assets", "chars", "fonts", "markers", "slots"}))
        return false;
      seems_lottie = has_key(start, {"p", "ks", "ty", "fName", "cm", "ch"});
    }
    if (entry.size > largest_animation) return seems_lottie;
    const Contents contents = unpack(io::read_file(source, path, limits), limits);
    return std::any_of(contents.animations.begin(), contents.animations.end(),
                       [](const auto& each) { return is_lottie_json(unicode::to_plain_utf8(each.second)); });
  } catch (const io::ReadError&) {
    return seems_lottie;
  }
}

Contents unpack(std::string bytes, const io::Limits& limits) {
  const std::uint64_t limit = std::min(limits.file_bytes, largest_animation);
  if (bytes.size() > limit)
    throw io::ReadError(io::Fault::limit, fmt::format("has {} bytes (limit {} for Lottie)", bytes.size(), limit));
  if (bytes.starts_with(zip_magic)) return unzip(bytes, limit);
  Contents contents{.packing = bytes.starts_with(io::gzip_magic) ? Packing::gzip : Packing::none};
  contents.animations[""] = contents.packing == Packing::gzip ? io::unpack(bytes, limit) : std::move(bytes);
  return contents;
}

}  // namespace animaudit::lottie
