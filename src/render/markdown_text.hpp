// Users' text inside GitHub's and GitLab's Markdown.
#pragma once

#include <string>
#include <string_view>

namespace bqworth {

// One line, of which no emphasis, link, HTML, table cell, formula, emoji or mention comes.
std::string markdown_text(std::string_view text);

}  // namespace bqworth
