#include "bigquery/rest/command_output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "bigquery/file_descriptor.hpp"

extern "C" char** environ;  // NOLINT: POSIX has it in no header

namespace bqworth::bigquery {
namespace {

std::optional<pid_t> spawned(std::vector<std::string>& words, const FileDescriptor& output) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? std::optional(child) : std::nullopt;
}

std::optional<std::string> read_to_end(const FileDescriptor& input,
                                       std::chrono::milliseconds timeout) {
  constexpr std::size_t longest = 1 << 16;
  std::string text;
  std::array<char, 4096> block{};
  while (text.size() <= longest) {
    pollfd watched{input.number(), POLLIN, 0};
    const int ready = poll(&watched, 1, static_cast<int>(timeout.count()));
    if (ready == 0) break;
    const ssize_t count = ready < 0 ? -1 : read(input.number(), block.data(), block.size());
    if (count == 0) return text;
    if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
    if (count < 0 && errno != EINTR) break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> output_of_command(std::vector<std::string> words,
                                             std::chrono::milliseconds timeout) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return std::nullopt;
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  const FileDescriptor input(ends[0]);
  const std::optional<pid_t> child = spawned(words, FileDescriptor(ends[1]));
  if (!child) return std::nullopt;

  const std::optional<std::string> text = read_to_end(input, timeout);
  if (!text) kill(*child, SIGKILL);
  int status = 0;
  while (waitpid(*child, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0 ? text : std::nullopt;
}

}  // namespace bqworth::bigquery
