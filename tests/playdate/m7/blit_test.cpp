// The blitter's ARM code against the per-pixel model.
#include "../blit_checks.hpp"
#include "expect.hpp"

int main() { blit_model::check<hail::playdate_screen>(200, expect); }
