// Users' text inside GitHub's and GitLab's Markdown.
#pragma once

#include <string>
#include <string_view>

namespace bqworth {

// The text as one line that cannot become emphasis, a link, HTML, a table cell, a formula, an emoji
// or a mention.
std::string markdown_text(std::string_view text);

}  // namespace bqworth
