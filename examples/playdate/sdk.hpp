// The Playdate SDK's C API, for C++.
#pragma once

// Older SDKs do not say so themselves.
extern "C" {
#include <pd_api.h>
}

#ifdef _WIN32
#define PLAYDATE_ENTRY extern "C" __declspec(dllexport)
#else
#define PLAYDATE_ENTRY extern "C"
#endif
