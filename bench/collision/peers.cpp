#include "peers.hpp"

namespace bench {

template setup tuned<by_centre>(const recipe&);
template setup tuned<by_reach<false>>(const recipe&);
template setup tuned<by_reach<true>>(const recipe&);
template setup tuned<hand_sweep>(const recipe&);
template setup tuned<hand_pairs>(const recipe&);
template setup tuned<hand_nearest<1>>(const recipe&);
template setup tuned<hand_nearest<4>>(const recipe&);
template setup tuned<hand_area>(const recipe&);
template setup tuned<hand_ray>(const recipe&);

}  // namespace bench
