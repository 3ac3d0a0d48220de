#include "repairs/writing/array_file.hpp"

#include <algorithm>
#include <cstring>

#include "oracles/io/input.hpp"
#include "oracles/io/npy.hpp"
#include "oracles/io/path.hpp"
#include "repairs/writing/motion_writers.hpp"

namespace animaudit::repairs {

ArrayFile::ArrayFile(const Job& job) : job_(job) {
  if (!is_one(job.path)) refuse_to_write(job, "a " + path::extension(job.path) + " file");
  arrays = npy::read_arrays(job.source, job.path, job.options.limits);
  const bool is_archive = path::extension(job.path) == ".npz";
  for (const npy::Array& array : arrays)
    if (array.kind == 'O' || array.kind == 'V')
      refuse_to_write(job, "a file with a pickle or a structured array in it");
  if (is_archive && !npy::other_members(job.source, job.path, job.options.limits).empty())
    refuse_to_write(job, "an archive with other members than arrays");
}

bool ArrayFile::is_one(const std::string& path) {
  return path::extension(path) == ".npy" || path::extension(path) == ".npz";
}

bool ArrayFile::can_set(const npy::Array& array) {
  return array.kind == 'f' && !array.is_big_endian && !array.is_fortran &&
         (array.item_size == sizeof(float) || array.item_size == sizeof(double));
}

bool ArrayFile::has_a_row_for_each_frame(const npy::Array& array, std::size_t frames) {
  const auto first = std::ranges::find_if(array.shape, [](std::size_t extent) { return extent != 1; });
  return can_set(array) && first != array.shape.end() && *first == frames;
}

void ArrayFile::set(npy::Array& array, std::size_t position, double value) {
  const auto single = static_cast<float>(value);
  std::memcpy(&array.data.at(position * array.item_size),
              array.item_size == sizeof single ? static_cast<const void*>(&single) : &value, array.item_size);
}

Edit ArrayFile::finish() const {
  if (path::extension(job_.path) == ".npz") return {{{job_.path, npy::write_npz(arrays)}}};
  std::string bytes = io::read_file(job_.source, job_.path);
  const std::string& data = arrays.front().data;
  return {{{job_.path, bytes.replace(bytes.size() - data.size(), data.size(), data)}}};
}

}  // namespace animaudit::repairs
