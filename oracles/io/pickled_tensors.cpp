#include "oracles/io/pickled_tensors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "oracles/io/digest.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::pickle {
namespace {

using npy::Array;
using npy::Shape;

// The places in an ndarray's state, and in the identity of one of torch's storages.
constexpr std::size_t state_shape = 1;
constexpr std::size_t state_type = 2;
constexpr std::size_t state_is_fortran = 3;
constexpr std::size_t state_data = 4;
constexpr std::size_t storage_class = 1;
constexpr std::size_t storage_key = 2;

/// An empty array of the type that a storage's class stands for. Any other counts as bytes.
Array type_of_storage(const Value& reference) {
  static const std::map<std::string_view, std::pair<char, std::size_t>> types{
      {"torch.FloatStorage", {'f', 4}},         {"torch.DoubleStorage", {'f', 8}},
      {"torch.HalfStorage", {'f', 2}},          {"torch.BFloat16Storage", {'f', 2}},
      {"torch.LongStorage", {'i', 8}},          {"torch.IntStorage", {'i', 4}},
      {"torch.ShortStorage", {'i', 2}},         {"torch.CharStorage", {'i', 1}},
      {"torch.BoolStorage", {'b', 1}},          {"torch.ComplexFloatStorage", {'c', 8}},
      {"torch.ComplexDoubleStorage", {'c', 16}}};
  const auto type = types.find(reference.argument(storage_class).text);
  return type != types.end() ? Array{.kind = type->second.first, .item_size = type->second.second}
                             : Array{.kind = 'u', .item_size = 1};
}

/// A bfloat16 is the upper half of a float.
void widen_bfloats(Array& array) {
  std::string floats(2 * array.data.size(), '\0');
  for (std::size_t i = 0; i < array.data.size(); i += 2) floats.replace(2 * i + 2, 2, array.data, i, 2);
  array.data = std::move(floats);
  array.item_size = sizeof(float);
}

}  // namespace

void Allowance::spend(double bytes) {
  const double most = std::min(2 * static_cast<double>(limits_.file_bytes),
                               static_cast<double>(io::mebibyte) + static_cast<double>(limits_.inflation) * read_);
  spent_ += bytes;
  if (spent_ > most)
    throw io::ReadError(
        io::Fault::limit,
        fmt::format("describes over {:.0f} bytes of data, by referring to the same again and again", most));
}

const Value& Tensors::load(std::string_view& bytes) {
  constexpr std::string_view torch_magic = "\x6C\xFC\x9C\x46\xF9\x20\x6A\xA8\x50\x19";
  const Value& first = document_.load(bytes);
  if (first.text != torch_magic) return first;
  document_.load(bytes);  // the version
  document_.load(bytes);  // facts about the machine
  const std::size_t earlier = document_.references().size();
  const Value& object = document_.load(bytes);
  std::multimap<std::string_view, const Value*> by_key;
  for (std::size_t i = earlier; i < document_.references().size(); ++i)
    by_key.emplace(document_.references()[i]->argument(storage_key).text, document_.references()[i]);
  const Value& keys = document_.load(bytes);
  for (std::size_t i = 0; i < keys.items.size(); ++i) {
    auto [user, end] = by_key.equal_range(keys.at(i).text);
    if (user == end) throw npy::SyntaxError("it has a storage that no tensor uses");
    std::uint64_t count = 0;
    if (bytes.size() >= sizeof count) std::memcpy(&count, bytes.data(), sizeof count);
    const std::size_t size = type_of_storage(*user->second).item_size;
    if (bytes.size() < sizeof count || count > (bytes.size() - sizeof count) / size)
      throw npy::SyntaxError("it is cut short");
    for (; user != end; user = by_key.erase(user)) storages_[user->second] = bytes.substr(sizeof count, count * size);
    bytes.remove_prefix(sizeof count + count * size);
  }
  return object;
}

/// Python 3 has no opcode for bytes in protocol 2, and writes each as a character.
std::string_view Tensors::bytes_of(const Value& value) {
  if (!value.is_made_by("_codecs.encode")) return value.text;
  const auto [entry, is_new] = decoded_.try_emplace(&value);
  std::string_view text = is_new ? value.argument(0).text : "";
  allowance_.spend(static_cast<double>(text.size()));
  while (!text.empty()) entry->second += static_cast<char>(unicode::take_code_point(text).value_or(0));
  return entry->second;
}

Array Tensors::filled(Array array, const Value& shape, std::string_view bytes) {
  array.shape = counts_in(shape);
  if (element_count(array.shape) * static_cast<double>(array.item_size) != static_cast<double>(bytes.size()))
    throw npy::SyntaxError(
        fmt::format("an array of the shape {} has {} bytes", text::shape(array.shape), bytes.size()));
  allowance_.spend(static_cast<double>(bytes.size()));
  if (array.kind == 'V') {
    array.digest = io::short_digest(bytes);
  } else {
    array.data = bytes;
  }
  return array;
}

/// `offset` and `strides` count elements.
Array Tensors::gathered(Array array, std::string_view bytes, std::size_t offset, const Shape& strides) {
  const Shape& shape = array.shape;
  const std::size_t size = array.item_size;
  const double count = element_count(shape);
  if (count == 0 || size == 0) return array;
  auto last = static_cast<double>(offset);
  for (std::size_t axis = 0; axis < std::min(shape.size(), strides.size()); ++axis)
    last += static_cast<double>(shape[axis] - 1) * static_cast<double>(strides[axis]);
  if (strides.size() != shape.size() || (last + 1) * static_cast<double>(size) > static_cast<double>(bytes.size()))
    throw npy::SyntaxError(fmt::format("a tensor of the shape {} reaches past its storage", text::shape(shape)));
  allowance_.spend(count * static_cast<double>(size));

  // The last axes mostly lie in order, and are copied in one piece.
  std::size_t axes = shape.size();
  std::size_t piece = 1;
  while (axes > 0 && (strides[axes - 1] == piece || shape[axes - 1] == 1)) piece *= shape[--axes];
  array.data.reserve(static_cast<std::size_t>(count) * size);
  for (std::size_t i = 0; i < static_cast<std::size_t>(count) / piece; ++i) {
    std::size_t from = offset;
    for (std::size_t axis = axes, rest = i; axis-- > 0; rest /= shape[axis]) from += rest % shape[axis] * strides[axis];
    array.data += bytes.substr(from * size, piece * size);
  }
  return array;
}

/// Protocol 5's `_frombuffer(bytes, dtype, shape, order, axes)`.
Array Tensors::from_buffer(const Value& call) {
  Array array = filled(array_of_type(call.argument(1)), call.argument(2), bytes_of(call.argument(0)));
  array.is_fortran = call.argument(3).text == "F";
  if (call.argument(4).kind != Value::Kind::list || array.data.empty()) return array;
  Array turned{.kind = array.kind, .item_size = array.item_size, .is_big_endian = array.is_big_endian};
  Shape strides;
  for (const std::size_t axis : counts_in(call.argument(4))) {
    if (axis >= array.shape.size()) throw npy::SyntaxError("an array is transposed by an axis that it lacks");
    turned.shape.push_back(array.shape[axis]);
    const Shape later(array.shape.begin() + static_cast<std::ptrdiff_t>(axis) + 1, array.shape.end());
    strides.push_back(static_cast<std::size_t>(element_count(later)));
  }
  return gathered(std::move(turned), array.data, 0, strides);
}

/// The reference whose bytes are in `storages_`. Null if the value is no storage.
const Value* Tensors::storage_of(const Value& value) {
  const Value* reference = &value;
  if (value.is_made_by("torch.storage._load_from_bytes")) {
    const auto [entry, is_new] = nested_.try_emplace(&value);
    std::string_view file = bytes_of(value.argument(0));
    if (is_new) allowance_.spend(static_cast<double>(file.size()));
    if (is_new) entry->second = &load(file);
    reference = entry->second;
  }
  if (reference->kind != Value::Kind::reference || reference->argument(0).text != "storage") return nullptr;
  if (storages_.contains(reference)) return reference;
  if (!read_storage_) throw npy::SyntaxError("a tensor's storage is not in the file");
  const auto [member, is_new] = members_.try_emplace(std::string(reference->argument(storage_key).text));
  if (is_new) member->second = read_storage_(member->first);
  storages_[reference] = member->second;
  return reference;
}

/// `view` is `_rebuild_tensor(storage, offset, shape, strides)`, or null for the whole storage.
std::optional<Array> Tensors::tensor_of(const Value& storage, const Value* view) {
  const Value* reference = storage_of(storage);
  if (reference == nullptr) return std::nullopt;
  const std::string_view bytes = storages_.at(reference);
  Array array = type_of_storage(*reference);
  array.shape = view != nullptr ? counts_in(view->argument(2)) : Shape{bytes.size() / array.item_size};
  array = gathered(std::move(array), bytes, view != nullptr ? static_cast<std::size_t>(view->argument(1).integer) : 0,
                   view != nullptr ? counts_in(view->argument(3)) : Shape{1});
  if (reference->argument(storage_class).text == "torch.BFloat16Storage") widen_bfloats(array);
  return array;
}

std::optional<Array> Tensors::array_of(const Value& value) {
  const Value& state = value.own_state();
  const bool is_masked = value.is_made_by("._mareconstruct");
  if ((is_masked || value.is_made_by("multiarray._reconstruct")) && state.at(state_type).is_made_by("numpy.dtype")) {
    Array type = array_of_type(state.at(state_type));
    type.is_fortran = state.at(state_is_fortran).integer != 0;
    if (is_masked) type.digest = io::short_digest(bytes_of(state.at(state_data + 1)));
    return filled(std::move(type), state.at(state_shape), bytes_of(state.at(state_data)));
  }
  if (value.is_made_by(".NumpyArrayWrapper") && array_of_type(state.at("dtype")).kind != 'O') {
    Array type = array_of_type(state.at("dtype"));
    type.is_fortran = state.at("order").text == "F";
    return filled(std::move(type), state.at("shape"), value.text);
  }
  if (value.is_made_by("multiarray.scalar") && array_of_type(value.argument(0)).kind != 'O') {
    Array type = array_of_type(value.argument(0));
    const std::string_view bytes = bytes_of(value.argument(1));
    if (type.is_text() && bytes.size() % 4 == 0) type.item_size = bytes.size();
    return filled(std::move(type), {.kind = Value::Kind::list}, bytes);
  }
  if (value.is_made_by("numeric._frombuffer")) return from_buffer(value);
  const Value& tensor = value.is_made_by("._rebuild_parameter") ? value.argument(0) : value;
  if (tensor.is_made_by("._rebuild_tensor_v2") || tensor.is_made_by("._rebuild_tensor"))
    return tensor_of(tensor.argument(0), &tensor);
  return tensor_of(value, nullptr);
}

const Value* objects_in(const Value& value) {
  const Value& array = value.is_made_by(".NumpyArrayWrapper") && value.arguments != nullptr ? *value.arguments : value;
  const Value& data = array.own_state().at(state_data);
  if (!array.is_made_by("multiarray._reconstruct") || data.kind != Value::Kind::list) return nullptr;
  // `numpy.save` wraps a dict in an array with no axis.
  return array.own_state().at(state_shape).items.empty() ? &data.at(0) : &data;
}

}  // namespace animaudit::pickle
