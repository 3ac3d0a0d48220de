#include "oracles/code/idioms.hpp"

#include <unordered_map>

#include "oracles/io/table.hpp"

namespace animaudit::embedded {
std::string_view code_idioms();
}

namespace animaudit::code {

const Idiom* idiom_named(std::string_view name) {
  static const auto idioms = [] {
    using Gives = Idiom::Gives;
    using Hands = Idiom::Hands;
    const std::map<std::string_view, Gives> gives{
        {"-", Gives::unknown},     {"receiver", Gives::receiver}, {"element", Gives::element},
        {"result", Gives::result}, {"results", Gives::results},   {"argument", Gives::argument},
        {"list", Gives::list},     {"map", Gives::map},           {"values", Gives::values},
        {"holder", Gives::holder}, {"state", Gives::state}};
    const std::map<std::string_view, Hands> hands{{"-", Hands::nothing},
                                                  {"receiver", Hands::receiver},
                                                  {"element", Hands::element},
                                                  {"self", Hands::self},
                                                  {"made", Hands::made}};
    std::unordered_map<std::string_view, Idiom> all;
    for (const auto& row : io::Table(embedded::code_idioms()))
      for (const std::string_view each : text::split(row["names"], ' '))
        all[each] = {gives.at(row["gives"]), hands.at(row["hands"])};
    return all;
  }();
  const auto found = idioms.find(name);
  return found != idioms.end() ? &found->second : nullptr;
}

std::string_view callee_name(const Node& call) {
  const bool is_named = call.head != nullptr && (call.head->form == Form::name || call.head->form == Form::member);
  return is_named ? std::string_view(call.head->name) : std::string_view();
}

}  // namespace animaudit::code
