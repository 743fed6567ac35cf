#include "grade/resubmission.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grade/late.hpp"
#include "support/error.hpp"

namespace cudalab::grade {
namespace {

/// Stored results are known to be chosen ones by this text.
constexpr const char* kChosenPath = "the one that the instructor chose";

/// The keys of the stored students who are not in the download.
std::vector<std::string> absent_keys(const Download& download, const Store& store) {
  std::set<std::string> present;
  for (const Submission& submission : download.submissions) present.insert(submission.student.key);
  std::vector<std::string> keys = store.keys();
  std::erase_if(keys, [&](const std::string& key) { return present.contains(key); });
  return keys;
}

/// A key holds the name, which can change during a term.
void recognize_by_id(Download& download, const Store& store) {
  std::map<std::pair<System, std::string>, std::string> keys;
  for (const std::string& key : absent_keys(download, store)) {
    if (const std::optional<Result> result = store.load(key)) {
      const Student& student = result->submission.student;
      if (!student.id.empty()) keys[{student.system, student.id}] = key;
    }
  }
  for (Submission& submission : download.submissions) {
    Student& student = submission.student;
    const auto known = keys.extract({student.system, student.id});
    if (known && !store.load(student.key)) student.key = known.mapped();
  }
}

/// If an upload that changes nothing came after the `known` one, it gets that one's time. True if
/// so.
bool backdate(Student& upload, const Student& known) {
  if (!known.receipt.is_backdated && !came_later(upload, known)) return false;
  upload.late = known.late;
  upload.receipt.time = known.receipt.time;
  upload.receipt.is_backdated = true;
  return true;
}

/// Why a submission is not to replace the stored result; empty if it is.
std::string reason_to_hold_back(Submission& submission, const Result& stored, const Store& store) {
  Student& student = submission.student;
  const Student& known = stored.submission.student;
  // One clone by itself shows no prefix that the class shares.
  if (student.id == student.name && student.name == known.name) student.id = known.id;

  const bool is_ordered = student.system == known.system && !student.receipt.order.empty() &&
                          !known.receipt.order.empty();
  const bool is_older = is_ordered && student.receipt.order < known.receipt.order;
  const bool is_newer = is_ordered && student.receipt.order > known.receipt.order;
  if (submission.code && submission.code->sha256 == stored.verdict.sha256) {
    if (is_older || (student.receipt.order.empty() && student.receipt.time.empty())) {
      student.receipt = known.receipt;
      student.late = known.late;
    } else {
      backdate(student, known);
    }
    return "";
  }
  if (is_older) return "this download has an older upload than the one that was graded";
  if (stored.verdict.tasks.empty() || stored.submission.path == kChosenPath) return "";
  if (!submission.code) {
    return fmt::format("this download's upload is {} ({})", name_of(submission.standing),
                       submission.cause);
  }
  if (!is_newer && store.was_replaced(student.key, submission.code->sha256)) {
    return "this download has an older upload, which another has replaced since";
  }
  return "";
}

void take_chosen(Submission& submission, const fs::path& chosen, const Wanted& wanted,
                 Spool& spool) {
  Submission choice;
  if (fs::is_directory(chosen)) {
    choice = read_submission(chosen, wanted, spool);
    if (!choice.code) throw UsageError(fmt::format("{}: {}", chosen.string(), choice.cause));
  } else {
    choice.code.emplace(spool.add(read_file(chosen, kMaxSourceMiB << 20U)));
  }
  submission = {.student = submission.student,
                .path = kChosenPath,
                .code = choice.code,
                .remarks = {"graded from chosen/" + chosen.filename().string()}};
}

void hold_back_older_uploads(Download& download, const Store& store) {
  std::vector<Submission> accepted;
  for (Submission& submission : download.submissions) {
    const std::optional<Result> stored = store.load(submission.student.key);
    const std::string reason = stored ? reason_to_hold_back(submission, *stored, store) : "";
    if (reason.empty()) {
      accepted.push_back(std::move(submission));
    } else {
      download.held_back[submission.student.key] = reason;
    }
  }
  download.submissions = std::move(accepted);
}

void take_chosen_files(Download& download, const Store& store, const Wanted& wanted, Spool& spool) {
  for (const std::string& key : absent_keys(download, store)) {
    const std::optional<Result> stored = store.chosen(key) ? store.load(key) : std::nullopt;
    if (!stored) continue;
    download.submissions.push_back({stored->submission.student});
    download.held_back.erase(key);
  }
  for (Submission& submission : download.submissions) {
    const std::optional<fs::path> chosen = store.chosen(submission.student.key);
    if (!chosen) continue;
    take_chosen(submission, *chosen, wanted, spool);
    const std::optional<Result> stored = store.load(submission.student.key);
    if (stored && stored->submission.path == kChosenPath &&
        backdate(submission.student, stored->submission.student)) {
      submission.remarks.emplace_back(
          "has a newer upload, which counts only if that choice is deleted");
    }
  }
}

}  // namespace

Download read_class(const fs::path& path, std::optional<System> system, const ClassRecords& records,
                    Spool& spool) {
  std::optional<RowIndex> index;
  if (records.book) index.emplace(*records.book, records.roster);
  const auto is_known = [&](const Student& student) {
    return !records.roster.members_of(student).empty() ||
           (index && !index->rows_of(student).empty());
  };
  Download download =
      read_download(path, records.wanted, spool, {records.store.folder(), system, is_known});
  if (index) take_times_from_worksheet(download, *records.book, *index);
  recognize_by_id(download, records.store);
  hold_back_older_uploads(download, records.store);
  take_chosen_files(download, records.store, records.wanted, spool);
  return download;
}

}  // namespace cudalab::grade
