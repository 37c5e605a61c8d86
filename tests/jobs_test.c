/* Jobs run elsewhere, carry their errors back, and are freed once however they end. */
#include "base/error.h"
#include "base/pool.h"
#include "jobs/jobs.h"
#include "platform/thread.h"
#include "suites.h"

#include <stdatomic.h>

#undef fail /* Check has one too. */

enum {
  MORE_THAN_WORKERS = 16
};

typedef struct chore {
  atomic_bool held; /* it runs until this is cleared, or it is cancelled */
  bool fails;
  atomic_int runs, frees;
  const void *thread;
} chore;

static _Thread_local char this_thread;

static ll_status run_chore(void *work) {
  chore *self = work;
  self->thread = &this_thread;
  self->runs++;
  while (self->held && !job_is_cancelled()) {
    thread_sleep(0.001);
  }
  return self->fails ? fail(LL_INVALID, "the chore went wrong") : LL_OK;
}

static void free_chore(void *work) {
  ((chore *)work)->frees++;
}

static const job_type CHORE = {run_chore, free_chore};

static void await_count(const atomic_int *count) {
  while (*count == 0) {
    thread_sleep(0.001);
  }
}

static void await_job(ll_job job) {
  while (!ll_job_is_done(job)) {
    thread_sleep(0.001);
  }
}

static void occupy_workers(void) {
  static chore chores[MORE_THAN_WORKERS];
  for (int index = 0; index < MORE_THAN_WORKERS; index++) {
    chores[index].held = true;
    job_submit(&CHORE, &chores[index]);
  }
}

START_TEST(a_job_runs_on_another_thread_and_keeps_its_work_until_destroyed) {
  chore work = {.held = true};
  ll_job job = job_submit(&CHORE, &work);
  await_count(&work.runs);
  ck_assert(!ll_job_is_done(job));
  work.held = false;

  ck_assert_ptr_eq(job_result(job, &CHORE), &work);
  ck_assert(ll_job_is_done(job));
  ck_assert_ptr_ne(work.thread, &this_thread);
  ck_assert_int_eq(work.frees, 0);
  ll_job_destroy(job);
  ll_job_destroy(job);
  ck_assert_int_eq(work.frees, 1);
  ck_assert_int_eq(ll_job_wait(job), LL_STALE);
}
END_TEST

START_TEST(an_error_reaches_only_whoever_waits) {
  fail(LL_FAILED, "the main thread's own");
  chore work = {.fails = true};
  ll_job job = job_submit(&CHORE, &work);
  await_job(job);
  ck_assert_str_eq(ll_last_error(), "the main thread's own");

  ck_assert_int_eq(ll_job_wait(job), LL_INVALID);
  ck_assert_str_eq(ll_last_error(), "the chore went wrong");
  ck_assert_ptr_null(job_result(job, &CHORE));
}
END_TEST

START_TEST(a_result_is_not_given_as_another_type) {
  static const job_type OTHER = {run_chore, free_chore};
  chore work = {0};
  ck_assert_ptr_null(job_result(job_submit(&CHORE, &work), &OTHER));
  ck_assert_str_eq(ll_last_error(), "the job did another kind of work");
}
END_TEST

START_TEST(waiting_runs_a_job_that_has_not_begun) {
  occupy_workers();
  chore work = {0};
  ck_assert_int_eq(ll_job_wait(job_submit(&CHORE, &work)), LL_OK);
  ck_assert_ptr_eq(work.thread, &this_thread);
  ck_assert_int_eq(work.runs, 1);
}
END_TEST

START_TEST(a_job_destroyed_in_the_queue_never_runs) {
  owner_switch(1);
  occupy_workers();
  owner_switch(0);
  chore dropped = {0}, last = {0};
  ll_job job = job_submit(&CHORE, &dropped), last_job = job_submit(&CHORE, &last);
  ll_job_destroy(job);
  ck_assert_int_eq(dropped.frees, 1);

  owner_release(1);
  await_job(last_job);
  ck_assert_int_eq(dropped.runs, 0);
}
END_TEST

START_TEST(releasing_an_owner_stops_and_frees_its_running_job) {
  owner_switch(1);
  chore work = {.held = true};
  job_submit(&CHORE, &work);
  owner_switch(0);
  await_count(&work.runs);

  owner_release(1);
  ck_assert_uint_eq(ll_handle_count(), 0);
  await_count(&work.frees);
  ck_assert_int_eq(work.frees, 1);
}
END_TEST

SUITE(jobs) {
  tcase_add_test(tests, a_job_runs_on_another_thread_and_keeps_its_work_until_destroyed);
  tcase_add_test(tests, an_error_reaches_only_whoever_waits);
  tcase_add_test(tests, a_result_is_not_given_as_another_type);
  tcase_add_test(tests, waiting_runs_a_job_that_has_not_begun);
  tcase_add_test(tests, a_job_destroyed_in_the_queue_never_runs);
  tcase_add_test(tests, releasing_an_owner_stops_and_frees_its_running_job);
}
