// Powers of τ on a Koblitz curve. In every system, they act on each coordinate alone.
#ifndef GFSIM_CURVE_EACH_COORDINATE_H
#define GFSIM_CURVE_EACH_COORDINATE_H

#include "curve/coords.h"

typedef void gf_automorphism(gf_t *r, const gf_t *a);

#if EC_PAIRED
GF_INLINE void pair_each_element(gf_pair_t *pair, gf_automorphism *map) {
    gf_t first, second;
    gf_pair_first(&first, pair);
    gf_pair_second(&second, pair);
    map(&first, &first);
    map(&second, &second);
    gf_pair_make(pair, &first, &second);
}

GF_INLINE void proj_each_coordinate(ec_proj *p, gf_automorphism *map) {
    pair_each_element(&p->xz, map);
    pair_each_element(&p->uv, map);
}
#else
GF_INLINE void proj_each_coordinate(ec_proj *p, gf_automorphism *map) {
    map(&p->x, &p->x);
    map(&p->y, &p->y);
    if (!EC_AFFINE)
        map(&p->z, &p->z);
}
#endif

#endif
