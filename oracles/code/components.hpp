#pragma once

// Rewrites pages and the components of Vue, Svelte, Astro, Angular and Ember as TypeScript modules. Each component
// exports a function that takes its props, as one of React's does, and every line stays where it was.

#include "oracles/code/program.hpp"

namespace animaudit::code {

void rewrite_components(std::vector<Program::Text>& texts);

/// Whether a component's markup is in a language other than HTML, such as Pug.
bool has_foreign_template(std::string_view path, const std::string& text);

}  // namespace animaudit::code
