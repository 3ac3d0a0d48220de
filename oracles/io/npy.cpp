#include "oracles/io/npy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/archive.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::npy {
namespace {

/// The header is a Python dictionary. This gives the text from its value for `key` on.
std::string_view header_value(std::string_view header, std::string_view key) {
  int depth = 0;
  for (std::size_t at = 0; at < header.size(); ++at) {
    const char c = header[at];
    depth += c == '[' || c == '(' ? 1 : c == ']' || c == ')' ? -1 : 0;
    if (c != '\'' && c != '"') continue;
    const std::size_t end = std::min(header.find(c, at + 1), header.size() - 1);
    const std::string_view rest = text::trim(header.substr(end + 1));
    if (depth == 0 && header.substr(at + 1, end - at - 1) == key && rest.starts_with(':') && rest.size() > 1)
      return text::trim(rest.substr(1));
    at = end;
  }
  throw SyntaxError(fmt::format("its header has no '{}'", key));
}

std::size_t whole_number(std::string_view digits, std::string_view what) {
  const auto value = io::parse_count(digits.substr(0, digits.size() - (digits.ends_with('L') ? 1 : 0)));
  if (!value) throw SyntaxError(fmt::format("its {} has {}, which is no count", what, text::quoted(digits)));
  return *value;
}

Shape read_shape(std::string_view value) {
  if (!value.starts_with('(') || value.find(')') == std::string_view::npos) throw SyntaxError("its shape is no tuple");
  Shape shape;
  for (const std::string_view part : text::split(value.substr(1, value.find(')') - 1), ','))
    if (!text::trim(part).empty()) shape.push_back(whole_number(text::trim(part), "shape"));
  if (shape.size() > 64) throw SyntaxError("its shape has over 64 dimensions");
  return shape;
}

void read_type(std::string_view value, Array& array) {
  if (value.starts_with('[')) {
    array.kind = value.find("|O") != std::string_view::npos ? 'O' : 'V';
    return;
  }
  std::string_view type = value.substr(1, value.find(value.front(), 1) - 1);
  array.is_big_endian = type.starts_with('>');
  if (type.find_first_of("<>|=") == 0) type.remove_prefix(1);
  if (type.empty() || std::string_view("fiubcSUOVMm").find(type.front()) == std::string_view::npos)
    throw SyntaxError(fmt::format("its type {} is none that numpy has", text::quoted(type)));
  array.kind = type.front();
  if (array.kind != 'O')
    array.item_size = whole_number(type.substr(1, type.find('[') - 1), "type") * (array.kind == 'U' ? 4 : 1);
  if (array.item_size == 0 && !array.is_text() && array.kind != 'V') throw SyntaxError("its type has no size");
}

/// The array without its data, and where that begins.
std::pair<Array, std::size_t> read_header(std::string name, std::string_view bytes) {
  if (!bytes.starts_with(magic)) throw SyntaxError("it does not begin as an .npy does");
  const auto byte = [&](std::size_t at) {
    return at < bytes.size() ? std::size_t{static_cast<unsigned char>(bytes[at])} : 0;
  };
  if (bytes.size() > 6 && (byte(6) < 1 || byte(6) > 3))
    throw SyntaxError(fmt::format("it has the unknown version {}.{}", byte(6), byte(7)));
  const std::size_t start = byte(6) == 1 ? 10 : 12;
  const std::size_t length = byte(8) | byte(9) << 8U | (start == 12 ? byte(10) << 16U | byte(11) << 24U : 0);
  if (bytes.size() < start + length) throw SyntaxError("it ends inside its header");
  const std::string_view header = bytes.substr(start, length);

  Array array{std::move(name), read_shape(header_value(header, "shape"))};
  array.is_fortran = header_value(header, "fortran_order").starts_with("True");
  read_type(header_value(header, "descr"), array);
  return {std::move(array), start + length};
}

}  // namespace

Array read_npy(std::string name, std::string bytes) {
  auto [array, start] = read_header(std::move(name), bytes);
  if (array.kind == 'V') array.digest = io::short_digest(bytes);
  if (array.kind == 'O') array.data = bytes.substr(start);
  if (array.kind == 'O' || array.kind == 'V') return array;
  auto due = static_cast<double>(array.item_size);
  for (const std::size_t extent : array.shape) due = std::min(due, 1e30) * static_cast<double>(extent);
  const std::size_t present = bytes.size() - start;
  if (due > static_cast<double>(present))
    throw SyntaxError(fmt::format("it is cut short: the shape {} takes {:.0f} bytes, and there are {}",
                                  text::shape(array.shape), due, present));
  array.data = std::move(bytes.erase(0, start));
  array.data.resize(static_cast<std::size_t>(due));
  return array;
}

std::string write_npy(const Array& array) {
  std::string header = fmt::format(
      "{{'descr': '{}{}{}', 'fortran_order': {}, 'shape': {}, }}", array.is_big_endian ? '>' : '<', array.kind,
      array.item_size / (array.kind == 'U' ? 4 : 1), array.is_fortran ? "True" : "False", text::shape(array.shape));
  header.append(63 - (header.size() + 10) % 64, ' ') += '\n';
  return std::string(magic) + '\1' + '\0' + static_cast<char>(header.size()) + static_cast<char>(header.size() >> 8U) +
         header + array.data;
}

std::string write_npz(const Arrays& arrays) {
  std::map<std::string, std::string> members;
  for (const Array& array : arrays) members[array.name + ".npy"] = write_npy(array);
  return io::write_archive(members);
}

std::string packed(const Arrays& arrays, std::string_view extension) {
  return extension == ".npz" ? write_npz(arrays) : write_npy(arrays.front());
}

Arrays read_arrays(const io::Source& source, const std::string& path, const io::Limits& limits) {
  io::Input input(source, path, limits);
  if (io::peek(source, path, 2) != "PK")
    return {read_npy(std::string(path::stem(path)), io::read_all(input, input.size()))};
  Arrays arrays;
  std::string place;
  try {
    const auto archive = std::make_shared<io::Archive>(source, path);
    std::uint64_t room = limits.file_bytes;
    for (const auto& [name, member] : archive->members()) {
      if (!name.ends_with(".npy") || name.starts_with("__MACOSX/")) continue;
      // Arrays of zeros inflate a thousandfold, so only the total is capped.
      if (member.size > room)
        throw io::ReadError(io::Fault::limit, fmt::format("inflates to over {} bytes", limits.file_bytes));
      room -= member.size;
      place = fmt::format("in {}, ", name);
      arrays.push_back(read_npy(name.substr(0, name.size() - 4), io::read_all(*archive->open(name), member.size)));
    }
  } catch (const io::ReadError& error) {
    if (error.fault != io::Fault::unreadable) throw;
    throw SyntaxError(place + "it " + error.what());
  } catch (const SyntaxError& error) {
    throw SyntaxError(place + error.what());
  }
  std::sort(arrays.begin(), arrays.end(), [](const Array& a, const Array& b) { return a.name < b.name; });
  return arrays;
}

std::map<std::string, std::string> other_members(const io::Source& source, const std::string& path,
                                                 const io::Limits& limits) {
  std::map<std::string, std::string> digests;
  if (io::peek(source, path, 2) != "PK") return digests;
  const auto archive = std::make_shared<io::Archive>(source, path);
  std::uint64_t room = limits.file_bytes;
  for (const auto& [name, member] : archive->members()) {
    if (name.ends_with(".npy") || name.starts_with("__MACOSX/")) continue;
    if (member.size > room)
      throw io::ReadError(io::Fault::limit, fmt::format("inflates to over {} bytes", limits.file_bytes));
    room -= member.size;
    digests[name] = io::short_digest(io::read_all(*archive->open(name), member.size));
  }
  return digests;
}

Arrays read_headers(const io::Source& source, const std::string& path) {
  constexpr std::size_t header_size = 512;
  try {
    std::string head = io::peek(source, path, header_size);
    if (!head.starts_with("PK")) return {read_header(std::string(path::stem(path)), head).first};
    Arrays arrays;
    const auto archive = std::make_shared<io::Archive>(source, path);
    for (const auto& [name, member] : archive->members()) {
      if (!name.ends_with(".npy") || name.starts_with("__MACOSX/")) continue;
      head.resize(header_size);
      head.resize(archive->open(name)->read(head));
      arrays.push_back(read_header(std::string(path::stem(name)), head).first);
    }
    return arrays;
  } catch (const io::ReadError&) {
    return {};
  } catch (const SyntaxError&) {
    return {};
  }
}

}  // namespace animaudit::npy
