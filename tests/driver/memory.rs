//! Memory, streams and events. `memory.c` and `streams.c` have the checks.

checks! {
    memory::allocating [];
    memory::shared_with_the_host [];
    memory::pointers [];
    memory::copies [];
    memory::boxes [];
    memory::fills [];
    memory::plain_fill_name [];
    memory::pools [];
    memory::host_pool ["not host or managed memory"];
    memory::memory_ends_with_its_context [];
    streams::describing [];
    streams::events [];
    streams::callbacks [];
    streams::other_context [];
    streams::stale_handles [];
    streams::capturing [];
    streams::every_wait_reports_an_assert ["Assertion `threadIdx.x` failed"];
}
