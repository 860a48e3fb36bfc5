#include "input/jobs/records/read_records.hpp"

#include <oneapi/tbb/parallel_pipeline.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <utility>

#include "core/parallel.hpp"
#include "input/jobs/records/fault.hpp"
#include "input/jobs/records/parse_chunk.hpp"
#include "input/jobs/records/progress_bar.hpp"

namespace bqworth::records {
namespace {

// Files are read side by side, so that gzip shards are unpacked on all cores. The batches of a
// later file must wait in memory for their turn, so files over this size go one by one.
constexpr std::uint64_t largest_shard = std::uint64_t{1} << 27;

using Step = std::function<void(std::size_t)>;

// Takes items 0, 1, 2 and so on through three steps, at most `width` at a time. Only `work` runs
// side by side. `start` says whether another item follows; a lone item starts no thread.
void run_in_order(std::size_t width, const std::function<bool(std::size_t)>& start,
                  const Step& work, const Step& finish) {
  bool more = start(0);
  if (!more) {
    work(0);
    finish(0);
    return;
  }
  std::size_t next = 0;
  const auto first = [&](tbb::flow_control& flow) {
    if (!more) flow.stop();
    if (more && next > 0) more = start(next);
    return next++;
  };
  const auto second = [&](std::size_t item) {
    work(item);
    return item;
  };
  using Mode = tbb::filter_mode;
  tbb::parallel_pipeline(width,
                         tbb::make_filter<void, std::size_t>(Mode::serial_in_order, first) &
                             tbb::make_filter<std::size_t, std::size_t>(Mode::parallel, second) &
                             tbb::make_filter<std::size_t, void>(Mode::serial_in_order, finish));
}

std::uint64_t total_size(const std::vector<InputFile>& files) {
  std::uint64_t total = 0;
  for (const InputFile& file : files) total += file.size;
  return total;
}

std::optional<ExportKind> kind_of_file(const InputFile& file, const Chunk& first) {
  if (first.csv != nullptr) return kind_with_columns(first.csv->header);
  if (first.objects.empty()) return kind_saved_as(file.path);
  try {
    const Schema no_fields;
    const auto parser = RecordParser::make(no_fields);
    parser->load_json(first.objects.front().text, 0);
    return kind_with_columns(parser->names());
  } catch (const Fault&) {
    return std::nullopt;  // and reading it reports the fault
  }
}

class Reading {
 public:
  Reading(const std::vector<InputFile>& files, const Schema& schema, RecordSink& sink,
          Sources& sources)
      : files_(files),
        schema_(schema),
        sink_(sink),
        sources_(sources),
        results_(files.size()),
        bar_(sources.progress(), total_size(files), ProgressBar::Clock::now()) {}

  void run() {
    const bool shards = std::all_of(files_.begin(), files_.end(), [](const InputFile& file) {
      return file.size <= largest_shard;
    });
    run_in_order(
        shards ? thread_count() : 1, [&](std::size_t file) { return file + 1 < files_.size(); },
        [&](std::size_t file) { results_[file].error = failure_of([&] { read_file(file); }); },
        [&](std::size_t file) { finish_file(file); });
  }

 private:
  struct Lane {
    Chunk chunk;
    std::unique_ptr<RecordParser> parser;
    std::unique_ptr<Batch> batch;
  };
  struct FileResult {
    std::vector<std::unique_ptr<Batch>> waiting;
    FileEnd end;
    std::optional<ExportKind> passed_over;
    std::exception_ptr error;
  };

  // An error travels with its item, to be thrown when that item's turn comes.
  static std::exception_ptr failure_of(const std::function<void()>& action) {
    try {
      action();
      return nullptr;
    } catch (const InputError&) {
      return std::current_exception();
    }
  }

  std::unique_ptr<ByteSource> open(const InputFile& file) {
    try {
      return sources_.open(file.path, &bytes_read_);
    } catch (const Fault& fault) {
      throw fault.at({file.name()});
    }
  }

  void read_file(std::size_t file) {
    const std::string name = files_[file].name();
    Chunker chunker(open(files_[file]), name, schema_);
    std::vector<Lane> lanes(2 * thread_count());
    chunker.next(lanes[0].chunk);
    if (files_[file].path != files_[file].given) {
      const std::optional<ExportKind> kind = kind_of_file(files_[file], lanes[0].chunk);
      if (kind && !sink_.takes(*kind)) {
        results_[file].passed_over = kind;
        return;
      }
    }
    const auto cut = [&](std::size_t item) {
      Chunk& chunk = lanes[item % lanes.size()].chunk;
      if (item > 0) chunker.next(chunk);
      return !chunk.last;
    };
    const auto parse = [&](std::size_t item) {
      Lane& lane = lanes[item % lanes.size()];
      if (!lane.parser) lane.parser = RecordParser::make(schema_);
      lane.batch = sink_.make_batch(file, item == 0);
      const auto error =
          failure_of([&] { parse_chunk(lane.chunk, name, schema_, *lane.parser, *lane.batch); });
      if (error) lane.chunk.error = error;
    };
    const auto deliver = [&](std::size_t item) {
      Lane& lane = lanes[item % lanes.size()];
      if (lane.chunk.error) std::rethrow_exception(lane.chunk.error);
      results_[file].waiting.push_back(std::move(lane.batch));
      if (turn_ == file) commit_waiting(file);
    };
    run_in_order(lanes.size(), cut, parse, deliver);

    if (const CsvLayout* csv = chunker.csv()) {
      FileEnd& end = results_[file].end;
      end.header = csv->header;
      for (const auto [index, slot] : csv->columns) {
        if (!schema_[slot].figure) continue;
        end.header_has_figures = true;
        end.may_be_cut_off = chunker.ends_mid_line() && index + 1 == csv->header.size();
      }
    }
  }

  void commit_waiting(std::size_t file) {
    for (std::unique_ptr<Batch>& batch : results_[file].waiting) {
      std::exchange(batch, nullptr)->commit();
    }
    results_[file].waiting.clear();
    bar_.show(bytes_read_, ProgressBar::Clock::now());
  }

  void finish_file(std::size_t file) {
    if (results_[file].error) std::rethrow_exception(results_[file].error);
    commit_waiting(file);
    if (const std::optional<ExportKind> kind = results_[file].passed_over) {
      sink_.pass_over(file, *kind);
    } else {
      sink_.end_file(file, results_[file].end);
    }
    ++turn_;
  }

  const std::vector<InputFile>& files_;
  const Schema& schema_;
  RecordSink& sink_;
  Sources& sources_;
  std::vector<FileResult> results_;
  std::atomic<std::size_t> turn_ = 0;  // the one file that may commit
  std::atomic<std::uint64_t> bytes_read_ = 0;
  ProgressBar bar_;
};

}  // namespace

void read_records(const std::vector<InputFile>& files, const Schema& schema, RecordSink& sink,
                  Sources& sources) {
  if (!files.empty()) Reading(files, schema, sink, sources).run();
}

}  // namespace bqworth::records
