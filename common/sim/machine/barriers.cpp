#include "sim/machine/barriers.hpp"

#include "sim/machine/machine.hpp"

namespace cudalab::sim {

void meet_block(Site site) {
  Thread& thread = *machine.running.thread;
  Block& block = *machine.running.block;
  thread.barrier = site;
  thread.returned_at = 0;
  ++block.at_barrier;
  open_barrier_if_full(block);
  wait();
}

[[gnu::noinline]] void open_barrier(Block& block) {
  machine.observer->on_barrier(block);
  for (unsigned rank = 0; rank < block.size; ++rank) {
    if (std::exchange(block.threads[rank].barrier, 0) != 0) block.make_ready(rank);
  }
  block.tally = std::exchange(block.votes, 0);
  block.at_barrier = 0;
  block.is_barrier_unaligned = false;
}

void meet_grid(Site site) {
  Schedule& schedule = machine.schedule;
  meet_block(site);
  if (!machine.running.launch->work.is_cooperative) {
    fail({Kind::barrier, site,
          "a whole grid can wait only in a cooperative launch\nAn ordinary launch does not "
          "promise that its blocks run at the same time.",
          "which function launches a kernel so that they do?"});
  }
  if (machine.running.thread->rank == 0) {
    const std::uint64_t joined = schedule.grid_barriers;
    if (++schedule.at_grid_barrier == machine.running.launch->kernel().grid.count()) {
      schedule.at_grid_barrier = 0;
      ++schedule.grid_barriers;
      machine.observer->on_grid_barrier();
    }
    while (schedule.grid_barriers == joined) {  // Other blocks run in spin().
      spin(site);
      machine.budget.step(site);
    }
  }
  meet_block(site);
}

}  // namespace cudalab::sim
