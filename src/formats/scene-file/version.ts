export const FORMAT = 'oneshadow-scene';
/** Version 2 adds `unit` and `userData`. A file is written in the least version that holds it. */
export const LATEST_VERSION = 2;
