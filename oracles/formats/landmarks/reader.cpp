#include "oracles/formats/landmarks/reader.hpp"

#include "oracles/formats/landmarks/array_reader.hpp"
#include "oracles/formats/landmarks/folder_reader.hpp"
#include "oracles/formats/landmarks/table_reader.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/npy.hpp"
#include "oracles/io/path.hpp"
#include "oracles/model/motion/keypoints.hpp"

namespace animaudit::landmarks {
namespace {

enum class Container : std::uint8_t { none, json, table, trc, arrays };

Container container_of(std::string_view path) {
  const std::string extension = path::extension(path);
  if (extension == ".json") return Container::json;
  if (extension == ".csv" || extension == ".tsv" || extension == ".txt") return Container::table;
  if (extension == ".npy" || extension == ".npz") return Container::arrays;
  return extension == ".trc" ? Container::trc : Container::none;
}

Likeness likeness_of(const io::Source& source, const std::string& path) {
  constexpr std::size_t json_head = 4096;
  constexpr std::size_t table_head = 32768;  // A header that names MediaPipe's face mesh takes most of this.
  switch (container_of(path)) {
    case Container::json: {
      const std::string head = io::peek(source, path, json_head);
      return motion::is_openpose_frame(head) ? Likeness::none : json_likeness(head);
    }
    case Container::table: return csv_likeness(io::peek(source, path, table_head));
    case Container::trc: return is_flat_trc(io::peek(source, path, table_head)) ? Likeness::certain : Likeness::none;
    case Container::arrays: {
      const npy::Arrays headers = npy::read_headers(source, path);
      if (holds_pickled_landmarks(headers)) return Likeness::certain;
      return may_hold_landmarks(headers) ? Likeness::possible : Likeness::none;
    }
    default: return Likeness::none;
  }
}

Detections read_detections(const io::Source& source, const std::string& path, const io::Limits& limits) {
  if (source.stat(path).type == io::EntryType::folder) return read_folder(source, path, limits);
  switch (container_of(path)) {
    case Container::json:
      return read_json(io::JsonFile(path, with_null_for_nan(io::read_file(source, path, limits))).root());
    case Container::trc: return read_trc(path, io::read_file(source, path, limits));
    case Container::arrays: try { return read_array_take(npy::read_arrays(source, path, limits));
      } catch (const npy::SyntaxError& error) {
        throw io::BadFile(path, error.what());
      }
    default: return read_csv_take(path, io::read_file(source, path, limits));
  }
}

/// Whether the rows before the damage are a take, so that a file that was cut short is still one.
bool begins_as_take(const io::Source& source, const std::string& path, std::size_t bad_line, const io::Limits& limits) {
  constexpr std::size_t fewest_lines = 3;
  if (container_of(path) != Container::table || bad_line <= fewest_lines) return false;
  try {
    const std::string bytes = io::read_file(source, path, limits);
    std::size_t end = 0;
    for (std::size_t line = 1; line < bad_line && end < bytes.size(); ++line)
      end = std::min(bytes.find('\n', end), bytes.size()) + 1;
    return make_take(path, read_csv_take(path, bytes.substr(0, end)), {}, limits).size > 0;
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace

bool has_landmark_extension(std::string_view path) { return container_of(path) != Container::none; }

bool is_take_file(const io::Source& source, const std::string& path, bool is_named, const io::Limits& limits) {
  const Likeness likeness = likeness_of(source, path);
  if (likeness != Likeness::possible) return likeness == Likeness::certain;
  try {
    const Take take = read_take(source, path, {}, limits);
    return take.size > 0 && (is_named || take.frames.size() > 1);
  } catch (const io::BadFile& fault) {
    return container_of(path) != Container::arrays && (is_named || begins_as_take(source, path, fault.line, limits));
  } catch (const io::ReadError&) {
    // Read again as landmarks, a named file says why it is none. Arrays have rules of their own.
    return is_named && container_of(path) != Container::arrays;
  }
}

Take read_take(const io::Source& source, const std::string& path, const Settings& settings, const io::Limits& limits) {
  return make_take(path, read_detections(source, path, limits), settings, limits);
}

}  // namespace animaudit::landmarks
