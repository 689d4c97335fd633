#pragma once

namespace irlog {

/// Sets up the C library's allocator for a short-lived process that fills a few large arrays. Page
/// faults are otherwise a third of a query's time. For a program's `main`, not for the library.
void tune_allocator();

}  // namespace irlog
