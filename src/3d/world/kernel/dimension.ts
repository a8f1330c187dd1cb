import type { i32 } from '../../../wide/kernel/dialect.js';

export const DIMENSION: i32 = 3;
