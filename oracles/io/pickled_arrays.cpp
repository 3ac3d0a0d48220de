#include "oracles/io/pickled_arrays.hpp"

#include <fmt/core.h>

#include <re2/re2.h>
#include <algorithm>
#include <bit>
#include <set>
#include <span>

#include "oracles/io/archive.hpp"
#include "oracles/io/compression.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pickled_tensors.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::pickle {
namespace {

using npy::Array;
using npy::Arrays;

bool is_number(const Value* value) {
  return value->kind == Value::Kind::integer || value->kind == Value::Kind::real || value->kind == Value::Kind::flag;
}

/// Of whole numbers if all are whole, so that large ones compare exactly.
Array array_of_numbers(std::span<const Value* const> numbers, npy::Shape shape) {
  const bool are_whole =
      std::none_of(numbers.begin(), numbers.end(), [](const Value* each) { return each->kind == Value::Kind::real; });
  Array array{.shape = std::move(shape), .kind = are_whole ? 'i' : 'f'};
  for (const Value* each : numbers) {
    const double real = each->kind == Value::Kind::real ? each->real : static_cast<double>(each->integer);
    const auto bits = are_whole ? static_cast<std::uint64_t>(each->integer) : std::bit_cast<std::uint64_t>(real);
    for (unsigned shift = 0; shift < 64; shift += 8) array.data += static_cast<char>(bits >> shift);
  }
  return array;
}

/// An array of text ends at a zero, so bytes that have one go by their digest.
Array array_of_text(std::string_view text) {
  std::string data = text.find('\0') == std::string_view::npos ? std::string(text) : io::digest_in_words(text);
  return {.kind = 'S', .item_size = data.size(), .data = std::move(data)};
}

std::string inner_name(const std::string& name, std::string_view key) {
  return name.empty() ? std::string(key) : fmt::format("{}/{}", name, key);
}

class Flattener {
 public:
  Flattener(const io::Limits& limits, Tensors::ReadStorage read_storage = {})
      : limits_(limits),
        document_(limits),
        allowance_(limits),
        tensors_(document_, allowance_, std::move(read_storage)) {}

  /// `size` is that of the file, with any storages. A file to which `pickle.dump` wrote several times is a list.
  Arrays run(std::string_view bytes, std::size_t size, const std::string& name) && {
    allowance_.earn(size);
    Value all{.kind = Value::Kind::list, .items = {&tensors_.load(bytes)}};
    while (!text::trim(bytes).empty()) all.items.push_back(&tensors_.load(bytes));
    add(all.items.size() == 1 ? *all.items.front() : all, name);
    // A key with a slash may give the name of a path.
    std::map<std::string, std::size_t> counts;
    for (Array& array : arrays_)
      if (const std::size_t count = ++counts[array.name]; count > 1) array.name += fmt::format(" ({})", count);
    return std::move(arrays_);
  }

 private:
  bool emit(Array array, const std::string& name) {
    array.name = name;
    arrays_.push_back(std::move(array));
    return true;
  }

  bool emit_text(std::string_view text, const std::string& name) {
    allowance_.spend(static_cast<double>(text.size()));
    return emit(array_of_text(text), name);
  }

  /// Returns whether the value became one array of that name.
  bool add(const Value& value, const std::string& name) {
    allowance_.spend(static_cast<double>(sizeof(Array) + name.size()));
    const Value* const lone = &value;
    if (is_number(lone)) return emit(array_of_numbers({&lone, 1}, {}), name);
    if (value.kind == Value::Kind::none) return emit_text("None", name);
    if (value.is_string() || value.kind == Value::Kind::name) return emit_text(value.text, name);
    if (!open_.insert(&value).second) return emit_text("what holds it", name);
    if (open_.size() > limits_.depth)
      throw io::ReadError(io::Fault::limit, fmt::format("nests over {} levels deep", limits_.depth));
    const bool is_one = add_whole(value, name);
    open_.erase(&value);
    return is_one;
  }

  bool add_whole(const Value& value, const std::string& name) {
    if (value.kind == Value::Kind::list) return add_list(value, name);
    if (const Value* objects = objects_in(value)) return add(*objects, name);
    if (auto array = tensors_.array_of(value)) return emit(std::move(*array), name);
    const bool is_dict = value.kind == Value::Kind::dict || value.is_made_by("collections.defaultdict") ||
                         (value.is_made_by("collections.OrderedDict") && value.argument(0).items.empty());
    if (is_dict && value.items.empty()) return emit_text("{}", name);
    std::map<std::string, std::size_t> counts;  // The keys 1 and "1" give one name.
    for (std::size_t i = 0; i < value.items.size(); i += 2) {
      std::string key = key_of(value.items[i], i / 2, name);
      if (const std::size_t count = ++counts[key]; count > 1) key += fmt::format(" ({})", count);
      add(*value.items[i + 1], inner_name(name, key));
    }
    if (!is_dict && value.callee != nullptr) add(*value.callee, inner_name(name, "(class)"));
    if (!is_dict && value.arguments != nullptr) add(*value.arguments, inner_name(name, "(arguments)"));
    if (value.state != nullptr) add(*value.state, inner_name(name, "(state)"));
    return false;
  }

  /// A key that is neither a text nor a number goes by its position, and is an array of its own.
  std::string key_of(const Value* key, std::size_t position, const std::string& name) {
    if (key == nullptr) return std::to_string(position);
    if (key->is_string()) return key->text.empty() ? "(empty)" : std::string(key->text);
    if (is_number(key))
      return key->kind == Value::Kind::real ? fmt::format("{}", key->real) : std::to_string(key->integer);
    if (key->is_made_by("multiarray.scalar"))
      if (const auto scalar = tensors_.array_of(*key); scalar && scalar->size() == 1) {
        if (scalar->is_numeric()) return fmt::format("{}", scalar->stored(0));
        if (scalar->is_text()) return scalar->texts().front();
      }
    add(*key, inner_name(name, fmt::format("(key {})", position)));
    return fmt::format("(item {})", position);
  }

  bool add_list(const Value& list, const std::string& name) {
    if (std::all_of(list.items.begin(), list.items.end(), is_number)) {
      allowance_.spend(static_cast<double>(sizeof(double) * list.items.size()));
      return emit(array_of_numbers(list.items, {list.items.size()}), name);
    }
    const std::size_t first = arrays_.size();
    bool are_arrays = true;
    for (std::size_t i = 0; i < list.items.size(); ++i)
      are_arrays &= add(*list.items[i], inner_name(name, std::to_string(i)));
    auto stack = are_arrays ? stacked(std::span(arrays_).subspan(first)) : std::nullopt;
    if (!stack) return false;
    arrays_.resize(first);
    return emit(std::move(*stack), name);
  }

  /// Nothing unless all are single texts, or all are numbers in one shape.
  std::optional<Array> stacked(std::span<const Array> parts) {
    const Array& first = parts.front();
    const auto all = [&](auto holds) { return std::all_of(parts.begin(), parts.end(), holds); };
    if (all([](const Array& each) { return each.is_text() && each.shape.empty(); })) {
      std::vector<std::string> texts;
      std::size_t longest = 0;
      for (const Array& each : parts)
        longest = std::max(longest, texts.emplace_back(text::join(each.texts(), "")).size());
      allowance_.spend(static_cast<double>(sizeof(char32_t) * longest) * static_cast<double>(texts.size()));
      return Array::of("", texts);
    }
    if (!all([&](const Array& each) { return each.is_numeric() && each.shape == first.shape; })) return std::nullopt;
    const bool are_alike = all([&](const Array& each) {
      return each.kind == first.kind && each.item_size == first.item_size && !each.is_big_endian && !each.is_fortran;
    });
    Array stack{
        .shape = first.shape, .kind = are_alike ? first.kind : 'f', .item_size = are_alike ? first.item_size : 8};
    stack.shape.insert(stack.shape.begin(), parts.size());
    if (!are_alike) allowance_.spend(element_count(stack.shape) * sizeof(double));
    for (const Array& each : parts) stack.data += are_alike ? each.data : Array::of("", {}, each.values()).data;
    return stack;
  }

  const io::Limits& limits_;
  Document document_;
  Allowance allowance_;
  Tensors tensors_;
  std::set<const Value*> open_;
  Arrays arrays_;
};

/// Torch's archive has "ANY/data.pkl", and each storage as "ANY/data/KEY".
Arrays read_torch_archive(const io::Source& source, const std::string& path, const io::Limits& limits) {
  const auto archive = std::make_shared<io::Archive>(source, path);
  std::string folder;
  std::uint64_t size = 0;
  for (const auto& [name, member] : archive->members()) {
    if (path::file_name(name) == "data.pkl" && folder.empty()) folder = path::parent(name);
    size += std::min(member.size, limits.file_bytes + 1);
  }
  if (size > limits.file_bytes)
    throw io::ReadError(io::Fault::limit, fmt::format("inflates to over {} bytes", limits.file_bytes));
  const auto read = [&](const std::string& name) {
    const auto member = archive->members().find(path::join(folder, name));
    if (member == archive->members().end()) throw npy::SyntaxError("it is an archive without " + text::quoted(name));
    return io::read_all(*archive->open(member->first), member->second.size);
  };
  return Flattener(limits, [&](const std::string& key) { return read("data/" + key); }).run(read("data.pkl"), size, "");
}

}  // namespace

bool may_be_pickle(std::string_view head) {
  const auto starts = [&](std::initializer_list<std::string_view> beginnings) {
    return std::any_of(beginnings.begin(), beginnings.end(), [&](auto each) { return head.starts_with(each); });
  };
  // Protocols 0 and 1 have no mark, and mostly begin with a dict, a list, a tuple or the name of a class.
  static const RE2 name_of_a_class(R"(^c[\w.]+\n[\w.]+\n)", RE2::Latin1);
  return io::is_packed(head) || RE2::PartialMatch(std::string(head), name_of_a_class) ||
         starts({"\x80", "PK", "(d", "(l", "((", "(c", "(S", "(V", "(U", "(X", "(I", "(K", "(}", "(]", "}q", "]q"});
}

Arrays read_arrays(const io::Source& source, const std::string& path, const io::Limits& limits) {
  io::Input input(source, path, limits);
  Arrays arrays;
  try {
    if (io::peek(source, path, 2) == "PK") {
      arrays = read_torch_archive(source, path, limits);
    } else {
      std::string bytes = io::read_all(input, input.size());
      if (io::is_packed(bytes)) bytes = io::unpack(bytes, limits.file_bytes);
      arrays = arrays_in(bytes, "", limits);
    }
  } catch (const io::ReadError& error) {
    if (error.fault != io::Fault::unreadable) throw;
    throw npy::SyntaxError(std::string("it ") + error.what());
  }
  return arrays;
}

Arrays arrays_in(std::string_view bytes, const std::string& name, const io::Limits& limits) {
  return Flattener(limits).run(bytes, bytes.size(), name);
}

}  // namespace animaudit::pickle
