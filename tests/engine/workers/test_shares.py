"""Whose job runs next."""

from fetchwell.engine.workers.jobs import Job, Lane
from fetchwell.engine.workers.shares import FairQueue

PAGES, DOCUMENTS = Lane(2), Lane(2, niceness=10)


def job(lane, caller):
    return Job(lane, print, caller=caller)


def queue_of(lane, callers, cores=2, clock=lambda: 0, **used):
    queue = FairQueue(cores, clock)
    for caller in callers:
        queue.add(job(lane, caller))
    for caller, secs in used.items():
        queue.charge(caller, secs)
    return queue


def next_up(queue, lane, *running):
    return "".join(job.caller for job in queue.next_up(lane, running))


def test_one_caller_leaves_a_worker_for_the_others():
    assert next_up(queue_of(PAGES, "aaaa"), PAGES) == "aa"
    assert next_up(queue_of(PAGES, "aaaabb"), PAGES, job(PAGES, "a"), job(PAGES, "a")) == "b"


def test_whoever_has_used_least_goes_first():
    assert next_up(queue_of(PAGES, "aaabc", a=1, b=0.5), PAGES) == "cba"


def test_pages_wait_for_the_starved_document_of_another_caller_until_it_catches_up():
    queue, document = queue_of(PAGES, "aa", a=1), job(DOCUMENTS, "b")
    assert next_up(queue, PAGES, document) == ""
    queue.charge("b", 1)
    assert next_up(queue, PAGES, document) == "aa"


def test_a_document_holds_pages_back_only_for_what_they_used_after_it_came():
    queue, document = queue_of(PAGES, "aa", a=1), job(DOCUMENTS, "b")
    queue.add(document)
    assert next_up(queue, PAGES, document) == "aa"
    queue.charge("a", 0.5)
    assert next_up(queue, PAGES, document) == ""


def test_pages_wait_neither_for_their_own_callers_document_nor_beside_a_free_core():
    assert next_up(queue_of(PAGES, "aa", a=1), PAGES, job(DOCUMENTS, "a")) == "aa"
    assert next_up(queue_of(PAGES, "aa", cores=8, a=1), PAGES, job(DOCUMENTS, "b")) == "aa"


def test_a_document_that_is_stuck_does_not_hold_pages_for_long():
    now = [0]
    queue = queue_of(PAGES, "a", clock=lambda: now[0], a=1)
    now[0] = 2
    assert next_up(queue, PAGES, job(DOCUMENTS, "b")) == "a"
