export const FORMAT = 'oneshadow-scene';
/** Version 2 adds `unit`, `userData`, height fields and tile grids. A file is written in the least version that holds it. */
export const LATEST_VERSION = 2;
