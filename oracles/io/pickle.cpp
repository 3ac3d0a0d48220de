#include "oracles/io/pickle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <unordered_map>

#include "oracles/io/errors.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::pickle {
namespace {

using npy::SyntaxError;
using Kind = Value::Kind;

const Value nothing;

/// As `pickletools` names them.
// clang-format off
enum class Opcode : std::uint8_t {
  mark = '(', stop = '.', pop = '0', pop_mark = '1', dup = '2', proto = 0x80, frame = 0x95,
  none = 'N', new_true = 0x88, new_false = 0x89, text_float = 'F', bin_float = 'G',
  text_int = 'I', text_long = 'L', bin_int = 'J', bin_int1 = 'K', bin_int2 = 'M', long1 = 0x8A, long4 = 0x8B,
  string = 'S', bin_string = 'T', short_bin_string = 'U',
  bin_bytes = 'B', short_bin_bytes = 'C', bin_bytes8 = 0x8E, byte_array8 = 0x96,
  unicode = 'V', bin_unicode = 'X', short_bin_unicode = 0x8C, bin_unicode8 = 0x8D,
  empty_list = ']', empty_tuple = ')', empty_set = 0x8F, empty_dict = '}',
  list = 'l', tuple = 't', frozen_set = 0x91, dict = 'd', tuple1 = 0x85, tuple2 = 0x86, tuple3 = 0x87,
  append = 'a', appends = 'e', add_items = 0x90, set_item = 's', set_items = 'u',
  put = 'p', bin_put = 'q', long_bin_put = 'r', memoize = 0x94, get = 'g', bin_get = 'h', long_bin_get = 'j',
  global = 'c', stack_global = 0x93, reduce = 'R', new_obj = 0x81, new_obj_ex = 0x92, inst = 'i', obj = 'o',
  build = 'b', pers_id = 'P', bin_pers_id = 'Q'
};
// clang-format on

char32_t take_hex(std::string_view& text, std::size_t digits) {
  std::uint32_t code = 0;
  const std::string_view hex = text.substr(0, digits);
  const auto read = std::from_chars(hex.data(), hex.data() + hex.size(), code, 16);
  if (hex.size() < digits || read.ptr != hex.data() + hex.size() || code > 0x10FFFF)
    throw SyntaxError("a string has a broken escape");
  text.remove_prefix(digits);
  return code;
}

/// A string as Python 2 prints it, in its quotes.
std::string unquoted_bytes(std::string_view text) {
  if (text.size() < 2 || text.front() != text.back()) throw SyntaxError("a string has no quotes");
  text = text.substr(1, text.size() - 2);
  std::string bytes;
  while (!text.empty()) {
    const bool is_escape = text.front() == '\\' && text.size() > 1;
    const char letter = text[is_escape ? 1 : 0];
    text.remove_prefix(is_escape ? 2 : 1);
    const std::size_t control = is_escape ? std::string_view("nrt").find(letter) : std::string_view::npos;
    bytes += is_escape && letter == 'x'          ? static_cast<char>(take_hex(text, 2))
             : control != std::string_view::npos ? "\n\r\t"[control]
                                                 : letter;
  }
  return bytes;
}

/// Protocol 0 writes text as Latin-1, with `\u` for the rest.
std::string unescaped_text(std::string_view text) {
  std::string utf8;
  while (!text.empty()) {
    const std::size_t digits = text.starts_with("\\u") ? 4 : text.starts_with("\\U") ? 8 : 0;
    const char32_t byte = static_cast<unsigned char>(text.front());
    text.remove_prefix(digits > 0 ? 2 : 1);
    const char32_t code = digits > 0 ? take_hex(text, digits) : byte;
    const bool is_half = unicode::is_lead_surrogate(code) || unicode::is_trail_surrogate(code);
    unicode::append_utf8(utf8, is_half ? U'\uFFFD' : code);
  }
  return utf8;
}

std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t bits = 0;
  for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) bits = bits << 8U | static_cast<unsigned char>(*byte);
  return bits;
}

}  // namespace

const Value& Value::at(std::size_t position) const {
  return kind == Kind::list && position < items.size() ? *items[position] : nothing;
}

const Value& Value::at(std::string_view key) const {
  for (std::size_t i = 0; kind == Kind::dict && i < items.size(); i += 2)
    if (items[i]->text == key) return *items[i + 1];
  return nothing;
}

const Value& Value::argument(std::size_t position) const {
  return arguments != nullptr ? arguments->at(position) : nothing;
}

const Value& Value::own_state() const { return state != nullptr ? *state : nothing; }

npy::Array array_of_type(const Value& dtype) {
  // The places in a dtype's state.
  constexpr std::size_t byte_order = 1;
  constexpr std::size_t element_size = 5;
  constexpr std::size_t flags = 7;
  const std::string_view code = dtype.argument(0).text;
  const auto size = code.empty() ? std::nullopt : io::parse_count(code.substr(1));
  if (!size || std::string_view("fiubcSUOVMm").find(code.front()) == std::string_view::npos)
    throw SyntaxError(fmt::format("an array's type {} is none that numpy has", text::quoted(code)));
  const Value& state = dtype.own_state();
  const bool holds_objects = state.at(flags).integer % 2 != 0;
  const std::int64_t own_size = state.at(element_size).integer;
  npy::Array array{.kind = holds_objects ? 'O' : code.front(),
                   .item_size = own_size > 0 ? static_cast<std::size_t>(own_size) : *size,
                   .is_big_endian = state.at(byte_order).text == ">"};
  if ((array.item_size == 0 && std::string_view("fiub").find(array.kind) != std::string_view::npos) ||
      (array.kind == 'U' && array.item_size % 4 != 0))
    throw SyntaxError("an array's type has an impossible size");
  return array;
}

npy::Shape counts_in(const Value& tuple) {
  constexpr std::size_t most_axes = 64;
  const auto is_count = [](const Value* each) { return each->kind == Kind::integer && each->integer >= 0; };
  if (tuple.kind != Kind::list || tuple.items.size() > most_axes ||
      !std::all_of(tuple.items.begin(), tuple.items.end(), is_count))
    throw SyntaxError("an array's shape is no tuple of counts");
  npy::Shape counts;
  for (const Value* each : tuple.items) counts.push_back(static_cast<std::size_t>(each->integer));
  return counts;
}

double element_count(const npy::Shape& shape) {
  constexpr double beyond_any_file = 1e30;
  double count = 1;
  for (const std::size_t extent : shape) count = std::min(count * static_cast<double>(extent), beyond_any_file);
  return count;
}

class Document::Machine {
 public:
  Machine(Document& document, std::string_view& bytes, std::size_t depth)
      : document_(document), bytes_(bytes), depth_(depth) {}

  const Value& run() {
    for (auto opcode = next_opcode(); opcode != Opcode::stop; opcode = next_opcode()) {
      if (!read_constant(opcode) && !read_container(opcode) && !read_object(opcode) && !read_control(opcode))
        throw SyntaxError(
            fmt::format("it has the byte 0x{:02x} where a pickle has an opcode", static_cast<int>(opcode)));
      if (stack_.size() + marks_.size() + memo_.size() > 2 * document_.limits_.items) refuse_count();
    }
    return *pop();
  }

 private:
  using Values = std::vector<const Value*>;

  [[noreturn]] void refuse_count() const {
    throw io::ReadError(io::Fault::limit, fmt::format("has over {} pickled objects", document_.limits_.items));
  }

  std::string_view take(std::uint64_t count) {
    if (count > bytes_.size()) throw SyntaxError("it is cut short");
    const std::string_view part = bytes_.substr(0, count);
    bytes_.remove_prefix(count);
    return part;
  }
  std::uint64_t take_number(std::size_t size) { return little_endian(take(size)); }
  std::string_view take_counted(std::size_t size) { return take(take_number(size)); }
  Opcode next_opcode() { return static_cast<Opcode>(take_number(1)); }
  /// Python 2 on Windows wrote its text pickles with CRLF.
  std::string_view take_line() {
    const std::string_view line = take(bytes_.find('\n'));
    take(1);
    return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
  }
  std::uint64_t take_memo_line() {
    const auto number = io::parse_count(take_line());
    if (!number) throw SyntaxError("it refers to an object by something that is no number");
    return *number;
  }

  Value& push(Value value) {
    if (document_.values_.size() >= document_.limits_.items) refuse_count();
    return *stack_.emplace_back(&document_.values_.emplace_back(std::move(value)));
  }
  Value& top() {
    if (stack_.size() <= (marks_.empty() ? 0 : marks_.back()))
      throw SyntaxError("it takes an object that is not there");
    return *stack_.back();
  }
  Value* pop() {
    Value* value = &top();
    stack_.pop_back();
    return value;
  }
  Values pop_some(std::size_t count) {
    Values values(count);
    while (count > 0) values[--count] = pop();
    return values;
  }
  Values pop_marked() {
    if (marks_.empty()) throw SyntaxError("it ends a container that it did not begin");
    Values values = pop_some(stack_.size() - marks_.back());
    marks_.pop_back();
    return values;
  }
  std::string_view keep(std::string text) { return document_.texts_.emplace_back(std::move(text)); }

  void push_signed(std::string_view bytes) {
    if (bytes.size() > sizeof(std::int64_t)) return void(push({.kind = Kind::bytes, .text = bytes}));
    const std::size_t unused = bytes.empty() ? 0 : 64 - 8 * bytes.size();
    push({.kind = Kind::integer, .integer = static_cast<std::int64_t>(little_endian(bytes) << unused) >> unused});
  }

  void push_decimal(std::string_view digits) {
    if (digits.ends_with('L')) digits.remove_suffix(1);
    Value value{.kind = digits == "00" || digits == "01" ? Kind::flag : Kind::integer};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value.integer);
    if (digits.empty() || end != digits.data() + digits.size()) throw SyntaxError("an integer has no digits");
    push(error == std::errc() ? value : Value{.kind = Kind::bytes, .text = digits});
  }

  void push_real(std::optional<double> number) {
    if (!number) throw SyntaxError("a float has no digits");
    push({.kind = Kind::real, .real = *number});
  }

  double take_big_endian_real() {
    std::string bytes(take(sizeof(double)));
    std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<double>(little_endian(bytes));
  }

  bool read_constant(Opcode opcode) {
    using enum Opcode;
    const auto push_count = [&](std::size_t size) {
      push({.kind = Kind::integer, .integer = static_cast<std::int64_t>(take_number(size))});
    };
    switch (opcode) {
      case none: push({}); break;
      case new_true:
      case new_false: push({.kind = Kind::flag, .integer = opcode == new_true ? 1 : 0}); break;
      case text_float: push_real(io::parse_number(take_line())); break;
      case bin_float: push_real(take_big_endian_real()); break;
      case text_int:
      case text_long: push_decimal(take_line()); break;
      case bin_int: push_signed(take(4)); break;
      case bin_int1: push_count(1); break;
      case bin_int2: push_count(2); break;
      case long1: push_signed(take_counted(1)); break;
      case long4: push_signed(take_counted(4)); break;
      case string: push({.kind = Kind::bytes, .text = keep(unquoted_bytes(take_line()))}); break;
      case short_bin_string:
      case short_bin_bytes: push({.kind = Kind::bytes, .text = take_counted(1)}); break;
      case bin_string:
      case bin_bytes: push({.kind = Kind::bytes, .text = take_counted(4)}); break;
      case bin_bytes8:
      case byte_array8: push({.kind = Kind::bytes, .text = take_counted(8)}); break;
      case unicode: push({.kind = Kind::text, .text = keep(unescaped_text(take_line()))}); break;
      case short_bin_unicode: push({.kind = Kind::text, .text = take_counted(1)}); break;
      case bin_unicode: push({.kind = Kind::text, .text = take_counted(4)}); break;
      case bin_unicode8: push({.kind = Kind::text, .text = take_counted(8)}); break;
      default: return false;
    }
    return true;
  }

  void append(const Values& members) {
    Value& whole = top();
    if (whole.kind != Kind::list && whole.kind != Kind::object) throw SyntaxError("it appends to what is no list");
    for (const Value* member : members) {
      if (whole.kind == Kind::object) whole.items.push_back(nullptr);
      whole.items.push_back(member);
    }
  }

  void set_items(const Values& pairs) {
    Value& whole = top();
    if ((whole.kind != Kind::dict && whole.kind != Kind::object) || pairs.size() % 2 != 0)
      throw SyntaxError("it sets an item of what is no dict");
    whole.items.insert(whole.items.end(), pairs.begin(), pairs.end());
  }

  bool read_container(Opcode opcode) {
    switch (opcode) {
      case Opcode::empty_list:
      case Opcode::empty_tuple:
      case Opcode::empty_set: push({.kind = Kind::list}); break;
      case Opcode::empty_dict: push({.kind = Kind::dict}); break;
      case Opcode::list:
      case Opcode::tuple:
      case Opcode::frozen_set: push({.kind = Kind::list, .items = pop_marked()}); break;
      case Opcode::tuple1: push({.kind = Kind::list, .items = pop_some(1)}); break;
      case Opcode::tuple2: push({.kind = Kind::list, .items = pop_some(2)}); break;
      case Opcode::tuple3: push({.kind = Kind::list, .items = pop_some(3)}); break;
      case Opcode::append: append(pop_some(1)); break;
      case Opcode::appends:
      case Opcode::add_items: append(pop_marked()); break;
      case Opcode::set_item: set_items(pop_some(2)); break;
      case Opcode::set_items: set_items(pop_marked()); break;
      case Opcode::dict: {
        const Values pairs = pop_marked();
        push({.kind = Kind::dict});
        set_items(pairs);
        break;
      }
      default: return false;
    }
    return true;
  }

  void push_name(std::string_view module, std::string_view name) {
    constexpr std::size_t longest = 256;
    push({.kind = Kind::name, .text = keep(fmt::format("{}.{}", module.substr(0, longest), name.substr(0, longest)))});
  }

  void push_name_from_lines() {
    const std::string_view module = take_line();
    push_name(module, take_line());
  }

  void push_object(const Values& call) { push({.kind = Kind::object, .callee = call[0], .arguments = call[1]}); }

  /// Python 2's classes of the old kind give their arguments one by one.
  void push_instance(const Value* type, Values arguments) {
    push({.kind = Kind::list, .items = std::move(arguments)});
    push_object({type, pop()});
  }

  void push_reference() { document_.references_.push_back(&push({.kind = Kind::reference, .arguments = pop()})); }

  void build() {
    const Value* state = pop();
    Value& object = top();
    if (object.kind != Kind::object) throw SyntaxError("it gives a state to what is no object");
    object.state = state;
    if (!object.is_made_by(".NumpyArrayWrapper")) return;
    // joblib writes an array's data between the opcodes.
    const npy::Array type = array_of_type(state->at("dtype"));
    if (type.kind == 'O') {
      constexpr std::size_t most_nested = 8;
      if (depth_ >= most_nested) throw io::ReadError(io::Fault::limit, "has pickles within pickles too deep to read");
      object.arguments = &Machine(document_, bytes_, depth_ + 1).run();
      return;
    }
    if (state->at("numpy_array_alignment_bytes").kind == Kind::integer) take_counted(1);
    const double size = element_count(counts_in(state->at("shape"))) * static_cast<double>(type.item_size);
    object.text = take(static_cast<std::uint64_t>(std::min(size, static_cast<double>(bytes_.size() + 1))));
  }

  bool read_object(Opcode opcode) {
    switch (opcode) {
      case Opcode::global: push_name_from_lines(); break;
      case Opcode::stack_global: {
        const Values parts = pop_some(2);
        push_name(parts[0]->text, parts[1]->text);
        break;
      }
      case Opcode::reduce:
      case Opcode::new_obj: push_object(pop_some(2)); break;
      case Opcode::new_obj_ex: {
        const Values parts = pop_some(3);
        push_instance(parts[0], {parts[1], parts[2]});
        break;
      }
      case Opcode::inst: {
        push_name_from_lines();
        const Value* type = pop();
        push_instance(type, pop_marked());
        break;
      }
      case Opcode::obj: {
        const Values parts = pop_marked();
        if (parts.empty()) throw SyntaxError("an object has no class");
        push_instance(parts.front(), {parts.begin() + 1, parts.end()});
        break;
      }
      case Opcode::build: build(); break;
      case Opcode::pers_id:
        push({.kind = Kind::text, .text = take_line()});
        push_reference();
        break;
      case Opcode::bin_pers_id: push_reference(); break;
      default: return false;
    }
    return true;
  }

  void remember(std::uint64_t number) { memo_[number] = &top(); }
  void recall(std::uint64_t number) {
    if (!memo_.contains(number)) throw SyntaxError("it refers to an object that it has not stored");
    stack_.push_back(memo_.at(number));
  }

  bool read_control(Opcode opcode) {
    switch (opcode) {
      case Opcode::proto: take(1); break;
      case Opcode::frame: take(8); break;
      case Opcode::mark: marks_.push_back(stack_.size()); break;
      case Opcode::pop: !marks_.empty() && marks_.back() == stack_.size() ? marks_.pop_back() : void(pop()); break;
      case Opcode::pop_mark: pop_marked(); break;
      case Opcode::dup: stack_.push_back(&top()); break;
      case Opcode::put: remember(take_memo_line()); break;
      case Opcode::bin_put: remember(take_number(1)); break;
      case Opcode::long_bin_put: remember(take_number(4)); break;
      case Opcode::memoize: remember(memo_.size()); break;
      case Opcode::get: recall(take_memo_line()); break;
      case Opcode::bin_get: recall(take_number(1)); break;
      case Opcode::long_bin_get: recall(take_number(4)); break;
      default: return false;
    }
    return true;
  }

  Document& document_;
  std::string_view& bytes_;
  std::size_t depth_;
  std::vector<Value*> stack_;
  std::vector<std::size_t> marks_;
  std::unordered_map<std::uint64_t, Value*> memo_;
};

const Value& Document::load(std::string_view& bytes) { return Machine(*this, bytes, 0).run(); }

}  // namespace animaudit::pickle
