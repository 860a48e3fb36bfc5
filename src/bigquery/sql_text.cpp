#include "bigquery/sql_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "core/text.hpp"

namespace bqworth::bigquery {
namespace {

struct Statement {
  std::size_t start = 0;
  std::size_t end = 0;
  std::vector<std::string> tokens;  // in lower case; a quoted text is only its quote
};

bool is_any_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::size_t past(std::string_view sql, std::size_t from, std::string_view closing) {
  const std::size_t at = sql.find(closing, from);
  return at == std::string_view::npos ? sql.size() : at + closing.size();
}

// A backslash takes the next letter with it, in a raw string too.
std::size_t past_quoted(std::string_view sql, std::size_t at) {
  const std::string triple(3, sql[at]);
  const std::string_view quote = sql.substr(at, sql.substr(at).starts_with(triple) ? 3 : 1);
  for (at += quote.size(); at < sql.size(); at += sql[at] == '\\' ? 2U : 1U) {
    if (sql.substr(at).starts_with(quote)) return at + quote.size();
  }
  return sql.size();
}

std::vector<Statement> statements_of(std::string_view sql) {
  std::vector<Statement> statements(1);
  for (std::size_t at = 0, next = 0; at < sql.size(); at = next) {
    const std::string_view rest = sql.substr(at);
    next = at + 1;
    if (rest.starts_with("--") || rest.starts_with('#')) {
      next = std::min(sql.find_first_of("\r\n", at), sql.size());
    } else if (rest.starts_with("/*")) {
      next = past(sql, at + 2, "*/");
    } else if (rest.front() == ';') {
      statements.emplace_back();
    } else if (std::isspace(static_cast<unsigned char>(rest.front())) == 0) {
      while (is_word_letter(rest.front()) && next < sql.size() && is_word_letter(sql[next])) ++next;
      Statement& statement = statements.back();
      if (statement.tokens.empty()) statement.start = at;
      statement.tokens.push_back(lower_case(sql.substr(at, next - at)));
      if (is_any_of(statement.tokens.back(), {"'", "\"", "`"})) next = past_quoted(sql, at);
      statement.end = next;
    }
  }
  std::erase_if(statements, [](const Statement& statement) { return statement.tokens.empty(); });
  return statements;
}

// Whether a statement can read no table. A call of the user's own function may read one, and such
// a function has a dot in its name unless the script defines it.
bool is_free(const Statement& statement, bool defines_functions) {
  const std::vector<std::string>& words = statement.tokens;
  const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
  if (is_any_of(words.front(), {"declare", "set"}))
    return !has("(") ||
           !(defines_functions || has("select") || has("from") || has(".") || has("`"));
  const auto kind = std::ranges::find_if(words, [](const std::string& word) {
    return !is_any_of(word, {"create", "or", "replace", "temp", "temporary"});
  });
  return is_any_of(words.front(), {"drop", "commit", "rollback", "end"}) ||
         (words.front() == "create" && kind != words.end() && *kind == "function");
}

// Counts the tests of a statement that starts with IF, ELSE or the like. It may count too many, as
// it cannot tell them from the CASE expressions of a query in the branch.
std::size_t conditions_in(const Statement& statement) {
  if (is_any_of(statement.tokens.front(), {"select", "with", "from", "(", "create", "insert",
                                           "update", "merge", "delete", "declare", "set", "end"}))
    return 0;
  return static_cast<std::size_t>(
      std::ranges::count_if(statement.tokens, [](const std::string& word) {
        return is_any_of(word, {"then", "case"});
      }));
}

}  // namespace

SqlShape shape_of(std::string_view sql) {
  SqlShape shape;
  bool defines_functions = false;
  for (const Statement& statement : statements_of(sql)) {
    ++shape.statements;
    if (is_free(statement, defines_functions)) ++shape.free_statements;
    shape.conditions += conditions_in(statement);
    shape.work = dearer_of(shape.work, work_of_statement(statement.tokens));
    std::string_view before;
    for (const std::string& word : statement.tokens) {
      shape.open_ended = shape.open_ended ||
                         (before == "end" && is_any_of(word, {"loop", "while", "repeat", "for"})) ||
                         (before == "execute" && word == "immediate") ||
                         (word == "call" && is_any_of(before, {"", "begin", "then", "else"}));
      shape.sets_reservation = shape.sets_reservation || (before == "@" && word == "reservation");
      defines_functions = defines_functions || word == "function";
      before = word;
    }
  }
  if (shape.open_ended) shape.work = dearer_of(shape.work, work_named_in(sql));
  return shape;
}

std::vector<std::string> reading_statements(std::string_view sql) {
  std::vector<std::string> texts;
  if (const SqlShape shape = shape_of(sql); shape.open_ended || shape.conditions > 0) return texts;
  for (const Statement& statement : statements_of(sql)) {
    if (!is_free(statement, false))
      texts.emplace_back(sql.substr(statement.start, statement.end - statement.start));
  }
  return texts;
}

// The rows' hashes are summed, as equal rows would cancel out of an exclusive or. A BIGNUMERIC sum
// cannot overflow.
std::optional<std::string> fingerprint_sql(std::string_view sql) {
  const std::vector<Statement> statements = statements_of(sql);
  if (statements.empty()) return std::nullopt;
  const Statement& last = statements.back();
  if (!is_any_of(last.tokens.front(), {"select", "with", "from", "("}) ||
      std::ranges::count(last.tokens, "recursive") > 0)
    return std::nullopt;
  return fmt::format(
      "{}SELECT COUNT(*) AS row_count,\n"
      "  IFNULL(SUM(CAST(FARM_FINGERPRINT(TO_JSON_STRING(bqworth_row)) AS BIGNUMERIC)), 0)"
      " AS fingerprint\n"
      "FROM (\n{}\n) AS bqworth_row",
      sql.substr(0, last.start), sql.substr(last.start, last.end - last.start));
}

}  // namespace bqworth::bigquery
