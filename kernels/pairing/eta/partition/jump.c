// Aranha's Algorithm 4 (section 7.6.4): stored linear maps take the points to a part's first step.
#include "pairing/eta/split.h"

#include "field/inline.h"

// Generated: for each part but the first, a row of eta_root_images and of eta_square_images; and
// ETA_MAP, which applies one.
#include "eta_jumps.h"

GF_OUTLINE void eta_map(gf_t *a, const gf_t *images) {
    ETA_MAP(a, &gf_zero, images, a->w, GF_M);
}

static void eta_jump(eta_job_t *job, int part) {
    eta_point_t p = *job->p, q = *job->q;
    if (part > 0) {
        eta_map(&p.x, eta_root_images[part - 1]);
        eta_map(&p.y, eta_root_images[part - 1]);
        eta_map(&q.x, eta_square_images[part - 1]);
        eta_map(&q.y, eta_square_images[part - 1]);
    }
    gf4_t f = {{{{gf_one, gf_zero}}, {{gf_zero, gf_zero}}}};
    if (part == 0)
        eta_first_lines(&f, &p, &q);
    for (int step = eta_starts[part]; step < eta_starts[part + 1]; step++) {
        gf2_t g;
        eta_move(&p, &q);
        eta_line(&g, &p, &q);
        gf4_mul_line(&f, &g);
    }
    job->factors[part] = f;
}
PARTS_STAGE(eta_jump)

void eta_partition(eta_job_t *job) {
    threads_run(eta_jump_stage, job, PARTS);
}
