/* Small sums on numbers of any type. An argument may be worked out twice. */
#pragma once

#define MIN(first, second) ((first) < (second) ? (first) : (second))
#define MAX(first, second) ((first) > (second) ? (first) : (second))

/* For whole numbers: how many steps cover an amount, and how far those reach. */
#define DIVIDE_UP(amount, step) (((amount) + (step)-1) / (step))
#define ROUND_UP(amount, step) (DIVIDE_UP(amount, step) * (step))
