#include "sim/observers/races.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <span>

#include "sim/machine/naming.hpp"

namespace cudalab::sim {
namespace {

/// A checker has said that threads mark words which others test. In a whole program, only the
/// accesses themselves can suggest that.
bool is_search() { return machine.session.settings.allows_equal_stores; }

bool allows_equal_stores() { return machine.session.settings.whole_program || is_search(); }

Site site_of(const Record& record) { return machine.program.site_of(record.site()); }

void advise_on_race(Fault fault, const std::string& headline, const char* hint) {
  fault.message = headline + fault.message.substr(fault.message.find('\n'));
  fault.hint = hint;
  advise(fault);
}

}  // namespace

void Races::on_launch_end(Launch& /*launch*/) {
  for (const auto& [site, mark] : std::exchange(marks_, {})) {
    if (!mark.excused || !is_new_advice(Kind::race, machine.program.site_of(site))) continue;
    advise_on_race(*mark.excused, "one thread tests a word while another marks it",
                   "is the result right whichever of the two values the test sees?");
  }
  narrow_.clear();
}

void Races::on_visit(const Access& access) {
  const Allocation& allocation = access.allocation;
  Notes& notes = notes_of(access.allocation);
  if (access.is_shared) {
    // What an earlier block left here lies before the horizon.
    notes.history = notes.shared_histories.of_running_block(allocation, [](auto*, auto*) {});
  } else if (allocation.role == Role::input || allocation.space == Space::constant) {
    notes.history = nullptr;
  } else {
    if (!notes.global_history) {
      notes.global_history = zeroed<WordHistory>(allocation.bytes / 4 + 1);
      notes.sweeps = zeroed<SectorSweep>(allocation.bytes / SectorSweep::kBytes + 1);
    }
    notes.history = notes.global_history.get();
  }
}

[[gnu::noinline]] void Races::record_deferred_reads() {
  for (const auto& [history, record] : std::span(deferred_.get(), deferred_count_)) {
    if (!join_own_kind(*history, record, true)) start_afresh(*history, record);
  }
  deferred_count_ = 0;
  defers_reads_ = false;
}

[[gnu::noinline]] void Races::note_atomic(Access access) {
  const std::uint16_t site = machine.program.number_of(access.site);
  if (access.scope == Scope::block && !access.is_shared) narrow_.insert(site);
  const bool marks = access.op == Op::atomic_test ? allows_equal_stores()
                                                  : access.op == Op::atomic_store && is_search();
  if (marks && !access.is_shared) marks_.try_emplace(site);
}

[[gnu::noinline]] void Races::note_peek(Access access) {
  Watch& watch = watches_[machine.running.thread->slot];
  if (has_flag(access.site, abi::kCompared)) {
    watch = {access.data(), machine.running.block->serial};
  } else if (watch.word == access.data() && watch.block == machine.running.block->serial) {
    second_looks_.insert(access.site);
  }
}

bool Races::conflict(const Record& old, const Record& record) const {
  // A block may watch a volatile word that another stores to, since the word arrives whole. What
  // it then takes from other words has to be released, even if the writer once had a fence.
  const bool peeks_now = record.part() == kPeek;
  const Record& peek = peeks_now ? record : old;
  const Record& store = peeks_now ? old : record;
  if (peek.part() == kPeek && store.part() >= kWrite && has_flag(site_of(peek), abi::kVolatile) &&
      has_flag(site_of(store), abi::kVolatile) && !ordering.is_of_running_block(old.time())) {
    if (has_flag(site_of(peek), abi::kCompared) || second_looks_.contains(site_of(peek))) {
      return false;
    }
    const Watch& watch = watches_[machine.running.thread->slot];
    if (peeks_now && watch.block == machine.running.block->serial) return true;
  }
  if (old.part() == kWrite || record.part() == kWrite) return true;
  if (old.part() != kAtomic && record.part() != kAtomic) return false;
  if (old.part() == kRead || record.part() == kRead) return true;
  return !narrow_.empty() && (narrow_.contains(old.site()) || narrow_.contains(record.site())) &&
         !ordering.is_of_running_block(old.time());
}

[[gnu::noinline]] void Races::check_word(Access access, std::size_t word, Record record) {
  WordHistory& history = notes_of(access.allocation).history[word];
  const Ordering::Time horizon = ordering.horizon(access.is_shared);
  if (record.part() == kWrite && !access.is_shared && machine.session.settings.whole_program) {
    note_mark(access, history, record);
  }
  for (const Record& old : history) {
    const bool is_own_read =
        old.part() == kRead && old.thread() == record.thread() && old.time() >= ordering.entry();
    if (access.op == Op::atomic_test && is_own_read) first_guesses_.insert(site_of(old));
  }
  Record* vacant = nullptr;
  for (Record& old : history) {
    if (old.time() >= horizon) {
      if ((old.bytes() & record.bytes()) == 0) continue;
      if (!precedes(old)) {
        if (conflict(old, record)) on_conflict(access, word, old, record);
        continue;
      }
      // Otherwise, whatever would race with it races with the new access too.
      if ((old.part() != record.part() && record.part() != kWrite) ||
          (old.bytes() & ~record.bytes()) != 0) {
        continue;
      }
    }
    old = record;  // An empty record takes the new one's kind, for join_own_kind().
    old.expire();
    vacant = &old;
  }
  (vacant != nullptr ? *vacant : record_to_drop(history, record, access.is_shared)) = record;
}

/// Of two accesses of one kind, the nearer says less. Failing those, the oldest does.
Record& Races::record_to_drop(WordHistory& history, Record record, bool is_shared) const {
  const auto nearer = [&](Record& a, Record& b) -> Record& {
    return distance(b, record.thread(), is_shared) < distance(a, record.thread(), is_shared) ? b
                                                                                             : a;
  };
  auto& [a, b, c] = history;
  if (a.part() == b.part() && b.part() == c.part()) return nearer(nearer(a, b), c);
  if (a.part() == b.part()) return nearer(a, b);
  if (b.part() == c.part()) return nearer(b, c);
  if (a.part() == c.part()) return nearer(a, c);
  return *std::min_element(history.begin(), history.end(),
                           [](const Record& x, const Record& y) { return x.time() < y.time(); });
}

void Races::note_mark(const Access& access, const WordHistory& history, Record record) {
  const bool was_tested = std::any_of(history.begin(), history.end(), [&](const Record& old) {
    return old.time() >= ordering.entry() && old.thread() == record.thread() &&
           old.part() <= kPeek && has_flag(site_of(old), abi::kCompared);
  });
  if (!was_tested || access.value == nullptr || access.bytes > sizeof(std::uint64_t)) return;
  std::uint64_t value = 0;
  std::memcpy(&value, access.value, access.bytes);
  Mark& mark = marks_[record.site()];
  mark.varies |= mark.value && mark.value != value;
  mark.value = value;
  if (mark.varies && mark.excused) hold(*mark.excused);
}

/// Threads may all store the same value in a word, and each may then read it.
bool Races::repeats_a_store(const Access& access, std::size_t word, Record record) {
  if (record.part() != kWrite || access.value == nullptr) return false;
  if (!access.is_shared && !allows_equal_stores()) return false;
  if (std::memcmp(access.data(), access.value, access.bytes) != 0) return false;
  WordHistory& history = notes_of(access.allocation).history[word];
  const auto is_rival = [&](const Record& other) {
    return other.time() >= ordering.horizon(access.is_shared) &&
           (other.bytes() & record.bytes()) != 0 && !precedes(other);
  };
  const auto* store = std::find_if(history.begin(), history.end(), [&](const Record& other) {
    return other.part() == kWrite && is_rival(other);
  });
  if (store == history.end()) return false;
  if (!has_flag(access.site, abi::kInLibrary) && is_new_advice(Kind::race, access.site)) {
    advise_on_race(describe(access, word, *store, record),
                   "two threads store the same value in " + buffer_name(access.allocation),
                   "it does no harm, but could one thread do it alone?");
  }
  for (Record& other : history) {
    if (is_rival(other)) other.expire();
  }
  return true;
}

void Races::on_conflict(const Access& access, std::size_t word, Record old, Record record) {
  if (machine.reporter.held) return;

  // A compare-and-swap loop starts from a plain read, and checks that value itself.
  const Record& reader = old.part() <= kPeek ? old : record;
  const Record& writer = old.part() <= kPeek ? record : old;
  const bool is_read_and_atomic = reader.part() == kRead && writer.part() == kAtomic;
  if (is_read_and_atomic && first_guesses_.contains(site_of(reader))) return;

  // Whoever draws the last ticket knows that all others are drawn, and may reset the counter.
  const Ticket& ticket = tickets_[machine.running.block->slot];
  if (old.part() == kAtomic && record.part() == kWrite && ticket.counter == access.data() &&
      ticket.record.time() >= old.time() && precedes(ticket.record)) {
    for (Record& other : notes_of(access.allocation).history[word]) {
      if (other.part() == kAtomic) other.expire();
    }
    return;
  }
  if (repeats_a_store(access, word, record)) return;

  // In a search any store is a mark. Those of different values still conflict with each other.
  if (is_search() && !access.is_shared && writer.part() == kWrite) {
    marks_.try_emplace(writer.site());
  }
  const auto mark = marks_.find(writer.site());
  if (reader.part() <= kPeek && has_flag(site_of(reader), abi::kCompared) && mark != marks_.end() &&
      !mark->second.varies) {
    if (!mark->second.excused) mark->second.excused = describe(access, word, old, record);
    return;
  }
  hold(describe(access, word, old, record));
}

Fault Races::describe(const Access& access, std::size_t word, Record old, Record record) const {
  const Allocation& allocation = access.allocation;
  const bool is_across_blocks = !ordering.is_of_running_block(old.time());
  const bool is_in_warp = !is_across_blocks && (old.thread() ^ record.thread()) < kWarpSize;
  const char* hint = nullptr;
  if (old.part() == kWrite && record.part() == kWrite) {
    hint = "which one thread does this element belong to?";
  } else if (old.part() == kAtomic && record.part() == kAtomic) {
    hint = "this atomic's scope is one block: which threads use the word?";
  } else if (is_across_blocks && (old.part() == kPeek || record.part() == kPeek)) {
    hint = "this read is `volatile`: is the store that it watches for `volatile` or atomic too?";
  } else if (is_across_blocks) {
    hint =
        "blocks run in any order, and no barrier joins them. What needs an atomic here, a "
        "fence or a release before one, or a launch of its own?";
  } else if (is_in_warp && (old.part() == kPeek || record.part() == kPeek)) {
    hint =
        "the lanes of a warp need not run in step, and `volatile` does not make them: what does?";
  } else if (allocation.space == Space::shared) {
    hint = "when may a thread rely on what others have stored, or overwrite what they still need?";
  } else {
    hint = "what happens if both threads get here at the same moment?";
  }

  // The plain read or store is the one to mend, and a read before a store.
  const bool blames_old = old.part() < record.part();
  const Record& blamed = blames_old ? old : record;
  const Record& other = blames_old ? record : old;
  const auto who = [&](const Record& one) {
    return thread_name(one.thread(), ordering.block_at(one.time()));
  };
  const auto verb = [](const Record& one) {
    if (one.part() <= kPeek) return verb_of(Effect::read);
    const bool is_store = one.part() == kWrite || has_flag(site_of(one), abi::kVolatile);
    return verb_of(is_store ? Effect::write : Effect::atomic);
  };
  const std::size_t offset = word * 4 + std::countr_zero(unsigned{old.bytes()} & record.bytes());
  return {Kind::race, site_of(blamed),
          fmt::format("race on {}\nIn {}, {} {} {}, which {} {}{}. Nothing orders the two.",
                      buffer_name(allocation), machine.running.launch->execution.name, who(blamed),
                      verb(blamed),
                      element_name(allocation, offset, std::popcount(unsigned{record.bytes()})),
                      who(other), verb(other), at_line(site_of(other))),
          hint};
}

}  // namespace cudalab::sim
