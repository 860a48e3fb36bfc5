#include "cli/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ostream>

#include "cli/common_options.hpp"
#include "cli/help.hpp"
#include "cli/manual/manual.hpp"
#include "cli/output.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "core/version.hpp"
#include "render/columns.hpp"
#include "report/flags.hpp"

namespace bqworth {
namespace {

constexpr int exit_done = 0;
constexpr int exit_gate_failed = 1;
constexpr int exit_unjudged = 3;
constexpr std::size_t most_threads = 1024;

std::vector<Command> all_commands() {
  return {decide_command(), compare_command(), bill_command(), plan_command(), storage_command(),
          diff_command(),   measure_command(), sql_command(),  init_command(), scenarios_command()};
}

const Command& command_named(const std::vector<Command>& commands, const std::string& name) {
  const auto found = std::ranges::find(commands, name, &Command::name);
  if (found != commands.end()) return *found;
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.emplace_back(command.name);
  throw InputError({}, fmt::format("there is no command {}", in_quotes(name)),
                   suggestion(name, names));
}

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

int exit_code(const std::vector<Check>& checks) {
  constexpr std::array codes{exit_done, exit_gate_failed, exit_unjudged};
  return codes.at(static_cast<std::size_t>(outcome_of(checks)));
}

int dispatch(const std::vector<std::string>& words, Sources& sources, std::ostream& out,
             std::ostream& err, Terminal terminal) {
  const std::vector<Command> commands = all_commands();
  if (words.front() == "--version") {
    out << "bqworth " << version() << '\n';
    return exit_done;
  }
  if (words.front() == "--generate") {
    out << generated_file({words.begin() + 1, words.end()}, commands);
    return exit_done;
  }
  if (asks_for_help(words.front()) || words.front() == "help") {
    out << (words.size() > 1 ? command_help(command_named(commands, words[1]))
                             : program_help(commands));
    return exit_done;
  }
  const Command& command = command_named(commands, words.front());
  if (std::ranges::any_of(words, asks_for_help)) {
    out << command_help(command);
    return exit_done;
  }

  Invocation invocation{Arguments({words.begin() + 1, words.end()}, command.options, command.name),
                        sources, err};
  const Output output(invocation.arguments, terminal);
  invocation.extras = output.needs();
  invocation.output = &output;
  int code = exit_done;
  with_threads(whole_number(invocation.arguments, "threads", 1, most_threads, 0), [&] {
    Command::Result result = command.perform(invocation);
    if (auto* report = std::get_if<Report>(&result)) {
      for (Note& note : report->notes) note.text = spelled(note);
      output.write(*report, sources.opened(), out);
      code = exit_code(report->checks);
    } else {
      out << valid_utf8(std::get<std::string>(result));
    }
  });
  return code;
}

}  // namespace

// Under a limit on memory, the stack of a new thread is often the first thing not to fit. oneTBB
// gives that error no type of its own.
const char* message_of(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) == nullptr &&
      !std::string_view(error.what()).starts_with("pthread_create"))
    return error.what();
  return "out of memory. Give it more, or ask for less: --threads 1, fewer files, a coarser --by "
         "or fewer --draws.";
}

int run(const std::vector<std::string>& arguments, Sources& sources, std::ostream& out,
        std::ostream& err, Terminal terminal) {
  try {
    if (arguments.empty()) {
      err << program_help(all_commands());
      return exit_bad_input;
    }
    const int code = dispatch(arguments, sources, out, err, terminal);
    if (out.flush()) return code;
    err << "bqworth: the output could not be written. Check the free space, or the pipe.\n";
  } catch (const InputError& error) {
    err << "bqworth: " << printable(spelled(error)) << '\n';
  } catch (const std::exception& error) {
    const std::string message = printable(message_of(error));
    err << "bqworth: " << message << '\n';
  }
  return exit_bad_input;
}

}  // namespace bqworth
