#include "analysis/diff/dbt_sql.hpp"

#include <algorithm>
#include <cctype>

namespace bqworth {

bool is_in_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '-';
}

SqlTokens tokens_of(std::string_view sql) {
  SqlTokens tokens;
  while (!sql.empty()) {
    const auto word = std::ranges::find_if_not(sql, is_in_word) - sql.begin();
    const std::string_view token = sql.substr(0, std::max<std::size_t>(std::size_t(word), 1));
    sql.remove_prefix(token.size());
    if (word > 0 && sql.starts_with("`.`")) {
      sql.remove_prefix(3);
    } else if (std::isspace(static_cast<unsigned char>(token.front())) == 0) {
      tokens.push_back(token);
    }
  }
  return tokens;
}

std::string table_built_by(std::string_view node) {
  for (int part = 0; part < 2; ++part) node.remove_prefix(node.find('.') + 1);
  std::string table(node);
  std::ranges::replace(table, '.', '_');
  return table;
}

}  // namespace bqworth
