#include "oracles/formats/tensor/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "oracles/formats/tensor/gathering.hpp"
#include "oracles/formats/tensor/mot.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/npy.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pickled_arrays.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::tensor {
namespace {

constexpr std::size_t telling_head = 4096;

/// Adds what each array of objects holds. In an .npz, that array stays, to stand for its name and shape.
void unpickle(ArrayFile& file, bool is_archive, const io::Limits& limits) {
  for (std::size_t i = 0, count = file.arrays.size(); i < count; ++i) {
    if (file.arrays[i].kind != 'O') continue;
    const std::string bytes = std::exchange(file.arrays[i].data, {});
    const std::string name = is_archive ? file.arrays[i].name : "";
    Arrays inner = pickle::arrays_in(bytes, name, limits);
    if (is_archive && inner.size() == 1 && inner.front().name == name) inner.front().name += "/value";
    if (!is_archive) file.arrays.clear();
    std::move(inner.begin(), inner.end(), std::back_inserter(file.arrays));
    file.hints.is_pickled = true;
    file.hints.is_npz = is_archive;
  }
}

/// The motion has them filled in.
void add_lost_samples(const Markers& markers, Residue& residue) {
  std::map<std::size_t, std::vector<std::size_t>> frames_by_marker;
  for (std::size_t i = 0; i < markers.points.size(); ++i)
    if (!is_finite(markers.points[i]) || markers.points[i] == motion::Vec3{})
      frames_by_marker[i % markers.names.size()].push_back(i / markers.names.size());
  for (const auto& [marker, frames] : frames_by_marker)
    residue.add(fmt::format("marker {}: the list of frames without a value", text::quoted(markers.names[marker])),
                frames);
}

/// Whether a file that begins as a network's weights do holds motion after all. Weights can take gigabytes, so a large
/// one is not opened.
bool holds_motion(const io::Source& source, const std::string& path, const LoadOptions& options) {
  constexpr std::uint64_t largest_opened = std::uint64_t{32} << 20U;
  if (source.stat(path).size > largest_opened) return false;
  try {
    const ArrayFile file = read_array_file(source, path, options);
    return has_motion(gather(file.arrays, file.hints, options.limits));
  } catch (const SyntaxError&) {
    return false;
  } catch (const io::ReadError&) {
    return false;
  }
}

}  // namespace

ArrayFile read_array_file(const io::Source& source, const std::string& path, const LoadOptions& options) {
  ArrayFile file{.hints = options.formats.get<Hints>()};
  const std::string extension = path::extension(path);
  const std::string head = io::peek(source, path, npy::magic.size());
  const bool is_numpy = head == npy::magic || extension == ".npz" || (extension == ".npy" && !head.starts_with('\x80'));
  if (extension == ".mot") {
    file.arrays = read_mot(io::read_file(source, path, options.limits), file.hints, file.residue.parts, file.remarks);
  } else if (is_numpy) {
    file.arrays = npy::read_arrays(source, path, options.limits);
    unpickle(file, head.starts_with("PK"), options.limits);
    if (options.is_compared)
      for (const auto& [name, digest] : npy::other_members(source, path, options.limits))
        file.residue.parts.add("the member " + text::quoted(name), "digest " + digest);
  } else {
    file.arrays = pickle::read_arrays(source, path, options.limits);
    file.hints.is_pickled = true;
  }
  if (file.arrays.size() == 1 && file.arrays.front().name.empty()) file.arrays.front().name = path::stem(path);
  return file;
}

ArrayFile read_marker_file(const io::Source& source, const std::string& path, const LoadOptions& options) {
  std::string bytes = io::read_file(source, path, options.limits);
  Markers markers = path::extension(path) == ".trc" ? read_trc(std::move(bytes)) : read_c3d(bytes);
  ArrayFile file{.hints = options.formats.get<Hints>(), .residue = markers.others.finish()};
  file.residue.parts.absorb("", markers.settings);
  add_lost_samples(markers, file.residue.parts);
  file.arrays = to_arrays(std::move(markers), file.hints, file.remarks, file.tracks.emplace());
  return file;
}

bool claims_file(const io::Source& source, const std::string& path, bool is_named, const LoadOptions& options) {
  std::string head = io::peek(source, path, telling_head);
  const std::string extension = path::extension(path);
  // Python keeps its search paths in .pth files, and .p is Pascal too.
  if (io::is_lfs_pointer(head) || head.empty()) return is_named || (extension != ".pth" && extension != ".p");
  const auto has = [&](std::string_view word) { return head.find(word) != std::string::npos; };
  if (extension == ".mot") {
    head = unicode::to_plain_utf8(std::move(head));
    return has("endheader") || has("nRows=");
  }
  constexpr std::array signs_of_a_network{"state_dict", ".weight",      "sklearn", "torch.nn",
                                          "__torch__",  "param_groups", "keras"};
  return is_named || (pickle::may_be_pickle(head) &&
                      (std::ranges::none_of(signs_of_a_network, has) || holds_motion(source, path, options)));
}

}  // namespace animaudit::tensor
