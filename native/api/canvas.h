/* Batched 2D drawing. */
