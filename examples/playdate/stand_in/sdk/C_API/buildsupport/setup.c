// The device's entry point. Like the SDK's, it runs no constructors; unlike it, it provides no heap.
#include "../pd_api.h"

int eventHandlerShim(PlaydateAPI* playdate, PDSystemEvent event, uint32_t argument) {
  return eventHandler(playdate, event, argument);
}
